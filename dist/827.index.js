export const id = 827;
export const ids = [827];
export const modules = {

/***/ 48973:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   R: () => (/* binding */ readArtifact)
/* harmony export */ });
/* harmony import */ var fflate__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(51306);
/* harmony import */ var zod__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(42047);
/* harmony import */ var _github_errors_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(73116);
/* harmony import */ var _github_shapes_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(86133);
/* harmony import */ var _model_errors_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(87206);





const artifactSchema = zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ id: zod__WEBPACK_IMPORTED_MODULE_2__/* .number */ .aig(), size_in_bytes: zod__WEBPACK_IMPORTED_MODULE_2__/* .number */ .aig(), expired: zod__WEBPACK_IMPORTED_MODULE_2__/* .boolean */ .zMY() });
/** The wanted files that the run's newest artifact of that name holds. There are none if it has expired. */
async function readArtifact(client, wanted) {
    const { run, name, files, maxBytes } = wanted;
    const what = `the download of ${name} from the run ${run}`;
    const listed = await client
        .send({
        route: 'GET /repos/{owner}/{repo}/actions/runs/{run}/artifacts',
        params: { run, name },
        reply: (0,_github_shapes_js__WEBPACK_IMPORTED_MODULE_1__.at)('artifacts', zod__WEBPACK_IMPORTED_MODULE_2__/* .array */ .YOg(artifactSchema)),
        what,
    })
        .catch(_github_errors_js__WEBPACK_IMPORTED_MODULE_0__/* .nullIfMissing */ .bJ);
    const [newest] = (listed ?? []).toSorted((a, b) => b.id - a.id);
    if (!newest || newest.expired || newest.size_in_bytes > maxBytes)
        return {};
    const archive = await client.send({
        route: 'GET /repos/{owner}/{repo}/actions/artifacts/{artifact}/zip',
        params: { artifact: newest.id },
        reply: zod__WEBPACK_IMPORTED_MODULE_2__/* .custom */ .IeY((body) => typeof body === 'object'),
        what,
    });
    try {
        const found = (0,fflate__WEBPACK_IMPORTED_MODULE_3__/* .unzipSync */ .AO)(new Uint8Array(archive), {
            filter: (file) => files.includes(file.name) && file.originalSize <= maxBytes,
        });
        return Object.fromEntries(Object.entries(found).map(([file, bytes]) => [file, Buffer.from(bytes)]));
    }
    catch (error) {
        throw new _github_errors_js__WEBPACK_IMPORTED_MODULE_0__/* .GitHubError */ .y_('outage', what, `the archive arrived damaged (${(0,_model_errors_js__WEBPACK_IMPORTED_MODULE_4__/* .messageOf */ .b)(error)})`);
    }
}


/***/ }),

/***/ 15827:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  connectRunners: () => (/* binding */ connectRunners)
});

// EXTERNAL MODULE: ./node_modules/zod/v4/classic/schemas.js + 5 modules
var schemas = __webpack_require__(42047);
// EXTERNAL MODULE: ./src/github/client.ts + 24 modules
var github_client = __webpack_require__(13671);
// EXTERNAL MODULE: ./src/github/errors.ts
var errors = __webpack_require__(73116);
// EXTERNAL MODULE: ./src/github/setup.ts
var setup = __webpack_require__(66822);
// EXTERNAL MODULE: ./src/model/engine.ts
var model_engine = __webpack_require__(10731);
// EXTERNAL MODULE: ./src/model/runner.ts
var runner = __webpack_require__(38211);
// EXTERNAL MODULE: ./src/model/errors.ts
var model_errors = __webpack_require__(87206);
;// CONCATENATED MODULE: ./src/engines/runner/faults.ts




const WORKFLOW_REMEDY = `Run "agent-pool init --engine <name>" and commit ${runner/* WORKER_PATH */.J$} to the default branch.`;
const KINDS = {
    auth: 'auth',
    forbidden: 'setup',
    missing: 'setup',
    refused: 'setup',
    rate: 'rate',
    outage: 'outage',
};
/** GitHub is this engine's service, so its failures are the engine's. */
function engineError(error) {
    if (error instanceof model_engine/* EngineError */.NJ)
        return error;
    if (!(error instanceof errors/* GitHubError */.y_))
        return new model_engine/* EngineError */.NJ('outage', (0,model_errors/* messageOf */.b)(error), { cause: error });
    const remedy = error.fault === 'missing' || error.fault === 'refused' ? ` ${WORKFLOW_REMEDY}` : '';
    return new model_engine/* EngineError */.NJ(KINDS[error.fault], error.message + remedy, { cause: error });
}
function throwEngineError(error) {
    throw engineError(error);
}

// EXTERNAL MODULE: ./src/github/reader.ts
var reader = __webpack_require__(54068);
// EXTERNAL MODULE: ./src/model/json-text.ts
var json_text = __webpack_require__(58879);
// EXTERNAL MODULE: ./src/engines/runner/artifacts.ts
var artifacts = __webpack_require__(48973);
// EXTERNAL MODULE: ./src/engines/runner/published.ts
var published = __webpack_require__(99348);
// EXTERNAL MODULE: ./src/engines/runner/result.ts
var runner_result = __webpack_require__(31329);
// EXTERNAL MODULE: ./src/engines/runner/runs.ts
var runner_runs = __webpack_require__(81582);
// EXTERNAL MODULE: ./src/engines/runner/title.ts
var title = __webpack_require__(75844);
;// CONCATENATED MODULE: ./src/engines/runner/poll.ts








function pollRuns(client, runs, refs) {
    const listing = runs.recent(refs.map(({ key }) => key));
    const poll = async ({ key, runId }) => {
        // A start may have noted a duplicate, if the listing did not yet show the first run.
        const run = (0,runner_runs/* firstUnder */.f)(key, await listing) ?? (runId ? await runs.byId(runId) : null);
        if (!run)
            return { state: 'missing' };
        const seen = run.status === 'completed' ? await ending(client, runs, run) : progress(run);
        return { ...seen, runId: String(run.id), url: run.url };
    };
    const unknown = (error) => {
        const { kind, message } = engineError(error);
        return { state: 'unknown', fault: { kind, message } };
    };
    return Promise.all(refs.map((ref) => poll(ref).catch(unknown)));
}
/** Leaving the queue updates a run, so that time is never before the real start. The worker keeps the exact one. */
function progress({ status, updatedAt }) {
    return { state: status === 'in_progress' ? 'running' : 'queued', usage: {}, startedAt: updatedAt };
}
async function ending(client, runs, run) {
    const wanted = { run: run.id, name: runner_result/* RESULT_ARTIFACT */.T0, files: [runner_result/* RESULT_FILE */.FX], maxBytes: runner_result/* MAX_RESULT_BYTES */.Xs };
    const file = (await (0,artifacts/* readArtifact */.R)(client, wanted))[runner_result/* RESULT_FILE */.FX];
    const result = (0,json_text/* jsonText */.s)(runner_result/* resultSchema */.FD).safeParse(file?.toString()).data;
    if (!result) {
        const began = await runs.tookAStep(run.id);
        const branch = began ? await (0,published/* publishedBranch */.T)(new reader/* Reader */.mP(client), run) : undefined;
        return { ...withoutResult(run, began), branch };
    }
    // `publish` cannot tell a job that lost its runner from one that never had any.
    const unexplained = result.state === 'failed' && result.usage.usd === undefined;
    if (unexplained && !(await runs.tookAStep(run.id)))
        return withoutResult(run, false);
    // The pool merges the branch that it is told of, so a result may name no other than the item's own.
    const branch = run.title && result.branch && (0,title/* isBranchOf */.Ss)(run.title, result.branch) ? result.branch : undefined;
    const cutShort = run.conclusion === 'cancelled' && result.state === 'failed';
    return { ...result, state: cutShort ? 'cancelled' : result.state, branch };
}
function withoutResult({ conclusion, url }, began) {
    const usage = began ? {} : { usd: 0 };
    if (conclusion === 'cancelled')
        return { state: 'cancelled', usage };
    const message = began
        ? `The worker left no result that can be read. See ${url}, and check that there is room for artifacts.`
        : `GitHub did not start the worker. See ${url}, and check the workflow file and the account's billing.`;
    return { state: 'failed', usage, fault: { kind: 'setup', message } };
}

// EXTERNAL MODULE: ./src/engines/runner/job.ts
var runner_job = __webpack_require__(20361);
;// CONCATENATED MODULE: ./src/engines/runner/start.ts






const dispatchedSchema = schemas/* object */.Ikc({ workflow_run_id: schemas/* number */.aig(), html_url: schemas/* string */.YjP() })
    .transform((reply) => ({ id: reply.workflow_run_id, url: reply.html_url }))
    .catch(undefined);
async function startRun(launch, request) {
    const job = jobOf(launch, request);
    const inputs = (0,runner_job/* inputsOf */.V)(job);
    const run = (0,runner_runs/* firstUnder */.f)(job.key, await launch.runs.recent()) ?? (await dispatch(launch, job.key, inputs));
    const [{ model, effort, price }] = job.models;
    const unpriced = `Codex reports no cost and "${model}" has no price, so each run is booked at its cap and only its timeout ends it. Add the model to \`prices\`.`;
    const warnings = job.engine === 'codex' && !price ? [unpriced] : [];
    return { runId: String(run.id), url: run.url, model, effort, warnings };
}
function jobOf({ engine, pool }, request) {
    const { key, name, item, stage, prompt, base, branch, capUsd, timeoutMinutes, afterRunId, program } = request;
    if (engine === 'command' && !program?.run) {
        throw new model_engine/* EngineError */.NJ('request', 'The command engine has no program. Set `engines.command.run` in the config.');
    }
    const priced = (choice) => ({ ...choice, price: request.prices?.[choice.model.toLowerCase()] });
    const [first = { model: runner/* DEFAULT_MODELS */.$b[engine] }, ...others] = request.models;
    const models = [priced(first), ...others.map(priced)];
    return {
        engine,
        key,
        name,
        item,
        stage,
        prompt,
        models,
        base,
        branch,
        capUsd,
        timeoutMinutes,
        afterRunId,
        program,
        pool,
    };
}
/** Looks again afterwards, since another tick may have been quicker and a reply may have been lost. */
async function dispatch({ client, runs, ref }, key, inputs) {
    const own = await client
        .send({
        route: 'POST /repos/{owner}/{repo}/actions/workflows/{workflow}/dispatches',
        params: { workflow: runner/* WORKER_FILE */.YS, ref, inputs, return_run_details: true },
        reply: dispatchedSchema,
        what: `the dispatch of ${runner/* WORKER_FILE */.YS}`,
    })
        .catch((error) => {
        if ((0,errors/* isFault */.Zh)(error, 'outage'))
            return undefined;
        throw error;
    });
    // From here on the run may exist, so no failure may pass for a refusal.
    const unconfirmed = `GitHub has not confirmed the dispatch of ${runner/* WORKER_FILE */.YS}. The next tick looks for its run.`;
    const listed = await runs.recent().catch((cause) => {
        if (own)
            return [];
        throw new model_engine/* EngineError */.NJ('outage', unconfirmed, { cause });
    });
    const run = (0,runner_runs/* firstUnder */.f)(key, listed) ?? own;
    if (!run)
        throw new model_engine/* EngineError */.NJ('outage', unconfirmed);
    return run;
}

;// CONCATENATED MODULE: ./src/engines/runner/engine.ts










/** A dispatch is a run of the worker workflow. The engines differ only in the program that the worker starts. */
function connectRunners({ apiUrl, token, workflow }, repository, transport) {
    const client = new github_client/* Client */.K({ apiUrl, token, repository: repository.name, transport });
    const runs = new runner_runs/* WorkerRuns */.$(client);
    const pool = workflow && { file: workflow.file, ref: workflow.ref };
    const launch = { client, runs, ref: repository.defaultBranch, pool };
    return (engine) => ({
        start: (request) => startRun({ ...launch, engine }, request).catch(throwEngineError),
        poll: (refs) => pollRuns(client, runs, refs),
        cancel: ({ runId }) => cancel(client, runId).catch(throwEngineError),
        liveRuns: (wanted) => liveRuns(runs, engine, wanted).catch(throwEngineError),
        check: () => check(client).catch(throwEngineError),
    });
}
async function cancel(client, run) {
    try {
        await client.send({
            route: 'POST /repos/{owner}/{repo}/actions/runs/{run}/cancel',
            params: { run },
            reply: schemas/* unknown */.L5J(),
            what: `the cancellation of the worker run ${run}`,
            repeatable: true,
        });
    }
    catch (error) {
        // GitHub refuses to cancel a run that has ended.
        if (!(0,errors/* isFault */.Zh)(error, 'refused', 'missing'))
            throw error;
    }
}
async function liveRuns(runs, engine, wanted) {
    return (await runs.recent()).flatMap(({ id, status, title, createdAt }) => status !== 'completed' && title?.engine === engine && !title.afterRunId && wanted(title.name, title.key)
        ? { name: title.name, session: title.key, runId: String(id), createdAt }
        : []);
}
/** The model's key is a secret of the worker's, so only a run can prove it. */
async function check(client) {
    const state = await (0,setup/* readWorkflowState */.x4)(client, runner/* WORKER_FILE */.YS).catch(errors/* nullIfMissing */.bJ);
    if (state === 'active')
        return [];
    if (state === null || state === 'deleted') {
        throw new model_engine/* EngineError */.NJ('setup', `There is no worker workflow. ${WORKFLOW_REMEDY}`);
    }
    throw new model_engine/* EngineError */.NJ('setup', `The workflow ${runner/* WORKER_FILE */.YS} is disabled. Enable it on the Actions tab.`);
}


/***/ }),

/***/ 20361:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   V: () => (/* binding */ inputsOf),
/* harmony export */   c: () => (/* binding */ readJob)
/* harmony export */ });
/* harmony import */ var node_zlib__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(38522);
/* harmony import */ var node_zlib__WEBPACK_IMPORTED_MODULE_0___default = /*#__PURE__*/__webpack_require__.n(node_zlib__WEBPACK_IMPORTED_MODULE_0__);
/* harmony import */ var zod__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(42047);
/* harmony import */ var _model_dispatch_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(62148);
/* harmony import */ var _model_engine_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(10731);
/* harmony import */ var _model_errors_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(87206);
/* harmony import */ var _model_stage_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(19031);
/* harmony import */ var _title_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(75844);
/** What the pool sends to a worker: the inputs of the worker workflow. */







const MAX_INPUT_CHARS = 65_535;
const MAX_JOB_BYTES = 4_000_000;
/** GitHub ends a job on its own runners after six hours. */
const MAX_JOB_MINUTES = 360;
/** For the checkout, the user's set-up steps and the hand-over. */
const SPARE_MINUTES = 20;
const rate = zod__WEBPACK_IMPORTED_MODULE_4__/* .number */ .aig().nonnegative();
const choiceSchema = zod__WEBPACK_IMPORTED_MODULE_4__/* .object */ .Ikc({
    model: zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP(),
    effort: zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP().optional(),
    price: zod__WEBPACK_IMPORTED_MODULE_4__/* .object */ .Ikc({ input: rate, output: rate, cacheRead: rate, cacheWrite: rate }).optional(),
});
const jobSchema = zod__WEBPACK_IMPORTED_MODULE_4__/* .object */ .Ikc({
    engine: zod__WEBPACK_IMPORTED_MODULE_4__/* ["enum"] */ .k5n(_model_stage_js__WEBPACK_IMPORTED_MODULE_3__/* .RUNNER_ENGINES */ .XQ),
    key: zod__WEBPACK_IMPORTED_MODULE_4__/* .uuid */ .uRe(),
    name: zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP(),
    item: zod__WEBPACK_IMPORTED_MODULE_4__/* .int */ .Whr().positive(),
    stage: zod__WEBPACK_IMPORTED_MODULE_4__/* ["enum"] */ .k5n(_model_stage_js__WEBPACK_IMPORTED_MODULE_3__/* .STAGES */ .an),
    prompt: zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP(),
    models: zod__WEBPACK_IMPORTED_MODULE_4__/* .tuple */ .PVZ([choiceSchema], choiceSchema),
    base: zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP(),
    branch: zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP().optional(),
    capUsd: zod__WEBPACK_IMPORTED_MODULE_4__/* .number */ .aig().positive(),
    timeoutMinutes: zod__WEBPACK_IMPORTED_MODULE_4__/* .number */ .aig().positive(),
    afterRunId: zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP().optional(),
    program: zod__WEBPACK_IMPORTED_MODULE_4__/* .object */ .Ikc({ version: zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP().optional(), run: zod__WEBPACK_IMPORTED_MODULE_4__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP()).optional() }).optional(),
    /** The pool's own workflow, which the worker wakes when it is done. */
    pool: zod__WEBPACK_IMPORTED_MODULE_4__/* .object */ .Ikc({ file: zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP(), ref: zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP() }).optional(),
});
function inputsOf(job) {
    const timeoutMinutes = Math.min(job.timeoutMinutes, MAX_JOB_MINUTES - SPARE_MINUTES);
    const inputs = {
        title: (0,_title_js__WEBPACK_IMPORTED_MODULE_5__/* .titleOf */ .Gg)(job),
        engine: job.engine,
        base: job.base,
        // GitHub's timeout looks like a person's cancel, so the pool's own has to come first.
        minutes: String(Math.min(Math.ceil(_model_dispatch_js__WEBPACK_IMPORTED_MODULE_1__/* .PATIENCE_WITHOUT_USAGE */ .bp * timeoutMinutes) + SPARE_MINUTES, MAX_JOB_MINUTES)),
        job: (0,node_zlib__WEBPACK_IMPORTED_MODULE_0__.gzipSync)(JSON.stringify({ ...job, timeoutMinutes }), { level: 9 }).toString('base64'),
    };
    const chars = JSON.stringify(inputs).length;
    if (chars <= MAX_INPUT_CHARS)
        return inputs;
    throw new _model_engine_js__WEBPACK_IMPORTED_MODULE_2__/* .EngineError */ .NJ('request', `Its prompt makes ${chars} characters when compressed, and a workflow takes ${MAX_INPUT_CHARS}. ` +
        "Shorten the issue, its plan or the stage's instructions.");
}
function readJob(input) {
    try {
        const json = (0,node_zlib__WEBPACK_IMPORTED_MODULE_0__.gunzipSync)(Buffer.from(input, 'base64'), { maxOutputLength: MAX_JOB_BYTES });
        return jobSchema.parse(JSON.parse(json.toString()));
    }
    catch (error) {
        throw new _model_errors_js__WEBPACK_IMPORTED_MODULE_6__/* .UserError */ .y(`The workflow's \`job\` input cannot be read (${(0,_model_errors_js__WEBPACK_IMPORTED_MODULE_6__/* .messageOf */ .b)(error)}). ` +
            'Only the pool starts this workflow, and both must use the same version of the action.');
    }
}


/***/ }),

/***/ 99348:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   R: () => (/* binding */ selectPullsFrom),
/* harmony export */   T: () => (/* binding */ publishedBranch)
/* harmony export */ });
/* harmony import */ var zod__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(42047);
/* harmony import */ var _github_shapes_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(86133);
/* harmony import */ var _title_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(75844);



/** The descriptions of this repository's pull requests from a branch. */
function selectPullsFrom(branch) {
    const pull = zod__WEBPACK_IMPORTED_MODULE_1__/* .object */ .Ikc({ body: zod__WEBPACK_IMPORTED_MODULE_1__/* .string */ .YjP(), isCrossRepository: zod__WEBPACK_IMPORTED_MODULE_1__/* .boolean */ .zMY() });
    return {
        name: 'PullsFromBranch',
        fields: 'pullRequests(last: 100, headRefName: $branch) { nodes { body isCrossRepository } }',
        variables: { branch: ['String!', branch] },
        shape: (0,_github_shapes_js__WEBPACK_IMPORTED_MODULE_0__.at)('pullRequests', (0,_github_shapes_js__WEBPACK_IMPORTED_MODULE_0__/* .nodes */ .a9)(pull)).transform((all) => all.flatMap((it) => (it.isCrossRepository ? [] : it.body))),
    };
}
/** The branch of the pull request that a run opened, which links to it, for a run whose result has been lost. */
async function publishedBranch(reader, { id, title, url }) {
    const branches = title ? (0,_title_js__WEBPACK_IMPORTED_MODULE_2__/* .branchesFor */ .I7)((0,_title_js__WEBPACK_IMPORTED_MODULE_2__/* .itemOf */ .Tu)(title), id) : [];
    const bodies = await Promise.all(branches.map((branch) => reader.read(selectPullsFrom(branch))));
    return branches.find((_, index) => bodies[index]?.some((body) => body.includes(`(${url})`)));
}


/***/ }),

/***/ 31329:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   FD: () => (/* binding */ resultSchema),
/* harmony export */   FX: () => (/* binding */ RESULT_FILE),
/* harmony export */   T0: () => (/* binding */ RESULT_ARTIFACT),
/* harmony export */   WK: () => (/* binding */ MAX_FAULT_CHARS),
/* harmony export */   Xs: () => (/* binding */ MAX_RESULT_BYTES),
/* harmony export */   ht: () => (/* binding */ usageSchema)
/* harmony export */ });
/* harmony import */ var zod__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(42047);
/* harmony import */ var _model_answers_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(53279);
/* harmony import */ var _model_engine_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(10731);
/** What a worker sends back: a small artifact that the pool reads when the run has ended. */



const RESULT_ARTIFACT = 'agent-pool-result';
const RESULT_FILE = 'result.json';
const MAX_RESULT_BYTES = 4_000_000;
const MAX_FAULT_CHARS = 1000;
const amount = zod__WEBPACK_IMPORTED_MODULE_2__/* .number */ .aig().nonnegative();
const usageSchema = zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({
    usd: amount.optional(),
    tokens: zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ input: amount, output: amount, cacheRead: amount, cacheWrite: amount }).optional(),
});
const resultSchema = zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({
    state: zod__WEBPACK_IMPORTED_MODULE_2__/* ["enum"] */ .k5n(['finished', 'failed', 'cancelled']),
    text: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().max(_model_answers_js__WEBPACK_IMPORTED_MODULE_0__/* .MAX_MESSAGE_CHARS */ .hP).optional(),
    usage: usageSchema,
    branch: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().optional(),
    fault: zod__WEBPACK_IMPORTED_MODULE_2__/* .object */ .Ikc({ kind: zod__WEBPACK_IMPORTED_MODULE_2__/* ["enum"] */ .k5n(_model_engine_js__WEBPACK_IMPORTED_MODULE_1__/* .FAULT_KINDS */ .ln), message: zod__WEBPACK_IMPORTED_MODULE_2__/* .string */ .YjP().max(MAX_FAULT_CHARS) }).optional(),
});


/***/ }),

/***/ 81582:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   $: () => (/* binding */ WorkerRuns),
/* harmony export */   f: () => (/* binding */ firstUnder)
/* harmony export */ });
/* harmony import */ var zod__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(42047);
/* harmony import */ var _github_errors_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(73116);
/* harmony import */ var _github_shapes_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(86133);
/* harmony import */ var _model_runner_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(38211);
/* harmony import */ var _title_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(75844);





const PAGE_SIZE = 100;
const MOST_PAGES = 5;
const runSchema = zod__WEBPACK_IMPORTED_MODULE_3__/* .object */ .Ikc({
    id: zod__WEBPACK_IMPORTED_MODULE_3__/* .number */ .aig(),
    display_title: zod__WEBPACK_IMPORTED_MODULE_3__/* .string */ .YjP(),
    status: zod__WEBPACK_IMPORTED_MODULE_3__/* .string */ .YjP().nullable(),
    conclusion: zod__WEBPACK_IMPORTED_MODULE_3__/* .string */ .YjP().nullable(),
    html_url: zod__WEBPACK_IMPORTED_MODULE_3__/* .string */ .YjP(),
    created_at: _github_shapes_js__WEBPACK_IMPORTED_MODULE_1__/* .time */ .kB,
    updated_at: _github_shapes_js__WEBPACK_IMPORTED_MODULE_1__/* .time */ .kB,
})
    .transform(({ display_title, html_url, created_at, updated_at, ...run }) => ({
    ...run,
    title: (0,_title_js__WEBPACK_IMPORTED_MODULE_4__/* .readTitle */ .tS)(display_title),
    url: html_url,
    createdAt: created_at,
    updatedAt: updated_at,
}));
/** Of the runs under one key, the one that does the work. The others end before they spend anything. */
function firstUnder(key, runs) {
    return runs.filter(({ title }) => title?.key === key).sort((a, b) => a.id - b.id)[0];
}
/** The runs of the worker workflow. */
class WorkerRuns {
    client;
    reading = new Map();
    constructor(client) {
        this.client = client;
    }
    /** The newest hundred, and older ones until these keys are among them. */
    async recent(keys = []) {
        const runs = [];
        for (let number = 1; number <= MOST_PAGES; number++) {
            const page = await this.page(number);
            runs.push(...page);
            if (page.length < PAGE_SIZE || keys.every((key) => firstUnder(key, runs)))
                break;
        }
        return runs;
    }
    /** `null` once it has been deleted. */
    byId(run) {
        const what = `the read of the worker run ${run}`;
        return this.client
            .send({ route: 'GET /repos/{owner}/{repo}/actions/runs/{run}', params: { run }, reply: runSchema, what })
            .catch(_github_errors_js__WEBPACK_IMPORTED_MODULE_0__/* .nullIfMissing */ .bJ);
    }
    /** Whether the agent's job began. It does not without a runner, a valid workflow and minutes in the account. */
    async tookAStep(run) {
        const jobs = await this.client.send({
            route: 'GET /repos/{owner}/{repo}/actions/runs/{run}/jobs',
            params: { run },
            reply: (0,_github_shapes_js__WEBPACK_IMPORTED_MODULE_1__.at)('jobs', zod__WEBPACK_IMPORTED_MODULE_3__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_3__/* .object */ .Ikc({ name: zod__WEBPACK_IMPORTED_MODULE_3__/* .string */ .YjP(), steps: zod__WEBPACK_IMPORTED_MODULE_3__/* .array */ .YOg(zod__WEBPACK_IMPORTED_MODULE_3__/* .unknown */ .L5J()).default([]) }))),
            what: `the listing of the jobs of the worker run ${run}`,
        });
        return jobs.some(({ name, steps }) => name !== 'publish' && steps.length > 0);
    }
    /** Those who ask at the same moment share one request. A workflow that does not exist has no runs. */
    page(page) {
        const read = this.reading.get(page) ??
            this.client
                .send({
                route: 'GET /repos/{owner}/{repo}/actions/workflows/{workflow}/runs',
                params: { workflow: _model_runner_js__WEBPACK_IMPORTED_MODULE_2__/* .WORKER_FILE */ .YS, per_page: PAGE_SIZE, page, exclude_pull_requests: true },
                reply: (0,_github_shapes_js__WEBPACK_IMPORTED_MODULE_1__.at)('workflow_runs', zod__WEBPACK_IMPORTED_MODULE_3__/* .array */ .YOg(runSchema)),
                what: `the listing of the runs of ${_model_runner_js__WEBPACK_IMPORTED_MODULE_2__/* .WORKER_FILE */ .YS}`,
            })
                .catch((error) => (0,_github_errors_js__WEBPACK_IMPORTED_MODULE_0__/* .nullIfMissing */ .bJ)(error) ?? [])
                .finally(() => this.reading.delete(page));
        this.reading.set(page, read);
        return read;
    }
}


/***/ }),

/***/ 75844:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Gg: () => (/* binding */ titleOf),
/* harmony export */   I7: () => (/* binding */ branchesFor),
/* harmony export */   Ss: () => (/* binding */ isBranchOf),
/* harmony export */   Tu: () => (/* binding */ itemOf),
/* harmony export */   tS: () => (/* binding */ readTitle),
/* harmony export */   yC: () => (/* binding */ branchFor)
/* harmony export */ });
function titleOf({ name, engine, key, afterRunId }) {
    return `${name} on ${engine}${afterRunId ? ` after ${afterRunId}` : ''} ${key}`;
}
function readTitle(title) {
    const [, name, engine, afterRunId, key] = /^(\S+) on (\w+)(?: after (\d+))? (\S+)$/.exec(title) ?? [];
    return name && engine && key ? { name, engine, afterRunId, key } : undefined;
}
/** The branch on which a worker begins an item's work. */
function branchFor(item) {
    return `auto/issue-${item}`;
}
/** That one, and the one that a run takes when an earlier round has used it. */
function branchesFor(item, runId) {
    return [branchFor(item), `${branchFor(item)}-${runId}`];
}
function itemOf({ name }) {
    return /^pool-i(\d+)-/.exec(name)?.[1] ?? '';
}
function isBranchOf(title, branch) {
    const own = branchFor(itemOf(title));
    return branch === own || branch.startsWith(`${own}-`);
}


/***/ })

};
