/** Programs that convert their data when a new minor version first starts, and cannot convert it back. */
export const DATA_FORMATS: readonly { readonly image: RegExp; readonly data: string }[] = [
  { image: /(^|\/)kfp-api-server$/, data: "Pipelines' database" },
  { image: /(^|\/)seaweedfs$/, data: "the object store's volume" },
  { image: /(^|\/)mysql$/, data: "MySQL's volume" },
];
