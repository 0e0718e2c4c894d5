// Preloaded into the bundle's process, to print the name of each input variable that it reads, set or not.
process.env = new Proxy(process.env, {
  get(env, name) {
    if (String(name).startsWith('INPUT_')) process.stderr.write(`${name}\n`);
    return env[name];
  },
});
