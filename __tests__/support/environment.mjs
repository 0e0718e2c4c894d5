import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

const BUILT_INS = `Array, ArrayBuffer, BigInt, Boolean, Buffer, Error, Function, JSON, Map, Math, Number, Object, Promise,
  Reflect, RegExp, Set, String, Symbol, Uint8Array, URL, WeakMap, WeakSet`;

/** In Jest's sandbox each use of a global is a slow call out of JavaScript. A constant of the same name is not. */
export default class extends TestEnvironment {
  async setup() {
    await super.setup();
    runInContext(`const { ${BUILT_INS} } = globalThis;`, this.getVmContext());
  }
}
