import { ApiObject, JsonPatch } from 'cdk8s';
import type { Construct } from 'constructs';
import { declaredId, keyOf } from '../../kubernetes/identity';
import type { Manifest } from '../../kubernetes/manifest';
import { resolved } from '../resolving';
import { copyOf } from '../../util/merge';

/** An ApiObject read from YAML. Its body stays as written, where cdk8s's own would lose its nulls. */
export class ManifestObject extends ApiObject {
  private readonly operations: JsonPatch[] = [];

  /** @internal */
  constructor(
    scope: Construct,
    private readonly manifest: Manifest,
  ) {
    const { apiVersion, kind, metadata } = manifest;
    super(scope, keyOf(declaredId(manifest)), { apiVersion, kind, metadata });
  }

  override addJsonPatch(...operations: JsonPatch[]): void {
    this.operations.push(...operations);
  }

  override toJson(): Manifest {
    const body = resolved(this, this.manifest, {
      ...this.manifest,
      metadata: this.metadata.toJson() as Manifest['metadata'],
    });
    const operations = resolved(this, this.manifest, this.operations);
    // The round trip parts what YAML anchors share, so that a patch changes one place.
    return operations.length > 0 ? JsonPatch.apply(copyOf(body), ...operations) : body;
  }

  /** Leaves it out of the installation. */
  remove(): void {
    this.node.scope!.node.tryRemoveChild(this.node.id);
  }
}
