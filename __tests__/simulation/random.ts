import { createHash } from 'node:crypto';

/** Every choice of one history comes from here, so its seed replays it. */
export class Random {
  #block: Buffer;
  #used = 0;

  constructor(seed: number) {
    this.#block = createHash('sha512').update(String(seed)).digest();
  }

  /** From 0 up to, and never, 1. */
  fraction(): number {
    if (this.#used === this.#block.length) {
      this.#block = createHash('sha512').update(this.#block).digest();
      this.#used = 0;
    }
    this.#used += 4;
    return this.#block.readUInt32BE(this.#used - 4) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  /** Both ends included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  /** `undefined` from an empty list. */
  pick<T>(options: readonly T[]): T {
    return options[this.between(0, options.length - 1)];
  }

  /** Some of the options, each with this probability. */
  some<T>(options: readonly T[], probability: number): T[] {
    return options.filter(() => this.chance(probability));
  }
}
