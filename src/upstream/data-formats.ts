export interface DataFormat {
  /** Matches the image's name, without its tag. */
  readonly image: RegExp;
  readonly data: string;
  /** Its data is on a server, so it matters even if it mounts no volume. */
  readonly isClient?: true;
  /** The part of the version that decides the format. @default 'minor' */
  readonly step?: 'major';
  /** It does not start on an older version's data either. */
  readonly neverConverts?: true;
  /** The series that an upgrade cannot skip. */
  readonly stops?: readonly string[];
}

/** Programs that convert their data when a new version first starts, and cannot convert it back. */
export const DATA_FORMATS: readonly DataFormat[] = [
  { image: /(^|\/)kfp-api-server$/, data: "Pipelines' database", isClient: true },
  { image: /(^|\/)seaweedfs$/, data: "the object store's volume" },
  { image: /(^|\/)minio$/, data: "the object store's volume", step: 'major' },
  { image: /(^|\/)(mysql(-server)?|percona(-server)?)$/, data: "MySQL's volume", stops: ['8.0', '8.4'] },
  { image: /(^|\/)mariadb$/, data: "MariaDB's volume" },
  { image: /(^|\/)(postgres(ql)?|postgis|pgvector)$/, data: "PostgreSQL's volume", step: 'major', neverConverts: true },
  { image: /(^|\/)mongo(db)?$/, data: "MongoDB's volume" },
  { image: /(^|\/)(redis|valkey)$/, data: "the key-value store's volume" },
  { image: /(^|\/)(elasticsearch|opensearch)$/, data: "the search index's volume" },
  { image: /(^|\/)etcd$/, data: "etcd's volume" },
];
