import { ApiObject } from 'cdk8s';
import { z } from 'zod';
import { GitOpsApp, Layer } from '../../src';
import { Installation, installationShape } from '../../src/constructs/installation';
import { writeFiles } from './diff';
import { REPO_URL } from './synth';

/** A synthesized folder of nothing but objects of our own, by layer. It needs no upstream. */
export function distOf(layers: Record<string, readonly any[]>, props: object = {}, layerProps: object = {}): string {
  const app = new GitOpsApp();
  const installation = new Bare(app, props);
  for (const [wave, [name, objects]] of Object.entries(layers).entries()) {
    const layer = new Layer(installation, name, { wave, ...layerProps });
    objects.forEach((object, index) => new ApiObject(layer, `object-${index}`, object));
  }
  return writeFiles(app.files());
}

class Bare extends Installation {
  constructor(app: GitOpsApp, props: any) {
    super(app, 'bare', z.object(installationShape).parse({ ...props, argocd: { repoUrl: REPO_URL, ...props.argocd } }));
  }
}
