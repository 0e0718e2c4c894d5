// GitHub gives every run the same RUNNER_TEMP, and act a new one, under which no cached path would match again.
if (process.env.FIXED_RUNNER_TEMP) process.env.RUNNER_TEMP = process.env.FIXED_RUNNER_TEMP;

const AsyncFunction = (async () => {}).constructor;
new AsyncFunction('require', process.env.INPUT_SCRIPT)(require);
