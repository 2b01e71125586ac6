/** A published flaw of a program that no overlay can repair. It goes by the image, so an override with a fixed version ends it. */
export interface Flaw {
  /** Matches the image's name, without its tag. */
  readonly image: RegExp;
  /** Absent if no version is known to be free of it. */
  readonly fixedIn?: string;
  readonly what: string;
  readonly source: string;
}

const PIPELINES_API = /\/kfp-api-server$/;

export const FLAWS: readonly Flaw[] = [
  {
    image: PIPELINES_API,
    fixedIn: '2.16.1',
    what: 'Any user can change or delete shared pipelines',
    source: 'kubeflow/pipelines 2.16.1',
  },
  {
    image: PIPELINES_API,
    fixedIn: '2.17.0',
    what: "Any user can list other profiles' runs by SQL injection",
    source: 'CVE-2026-88985',
  },
  {
    image: PIPELINES_API,
    what: "An editor who knows the ids of another profile's pipeline can run it, and so read it",
    source: 'kubeflow/pipelines 2.17.0, createRun',
  },
  {
    image: PIPELINES_API,
    what: "An editor's Workflow can overwrite the recorded state of another profile's run",
    source: 'kubeflow/pipelines 2.17.0, ReportWorkflowResource',
  },
  {
    image: /\/kfp-cache-server$/,
    fixedIn: '2.18.0',
    what: "The cache of v1 pipelines mixes profiles' results",
    source: 'CVE-2026-88982',
  },
  {
    // A fork of 26.03.1 has the distribution's older Pipelines, for which that release's table has no repair.
    image: /\/argoproj\/workflow-controller$/,
    fixedIn: '3.7.14',
    what: "Any pod of a pipeline can crash everyone's workflow controller",
    source: 'CVE-2026-40886',
  },
  {
    image: /\/ml_metadata_store_server$/,
    what: "Any login can read all profiles' run metadata, and any profile's pod can change it",
    source: 'ML Metadata has no authorization',
  },
  {
    image: /\/seaweedfs$/,
    fixedIn: '4.46',
    what: 'The object store skips its bucket policy for some uploads',
    source: 'CVE-2026-133463',
  },
  {
    image: /\/seaweedfs$/,
    what: "A profile's key can list the names of other profiles' objects",
    source: 'SeaweedFS 4.34 and 4.44 do not hold start-after to the prefix',
  },
  {
    image: /\/istio(-release)?\/pilot$/,
    fixedIn: '1.30.10',
    what: 'A pod without an identity can crash istiod',
    source: 'CVE-2026-145368',
  },
  {
    image: /\/kserve\/storage-initializer$/,
    what: "A model's download can write outside its folder, in its own pod",
    source: 'CVE-2026-147437',
  },
  {
    image: /\/filebrowser$/,
    what: 'The volume viewer is no longer maintained',
    source: 'filebrowser/filebrowser is archived',
  },
];
