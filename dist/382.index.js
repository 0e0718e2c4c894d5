export const id = 382;
export const ids = [382];
export const modules = {

/***/ 73382:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  workerMain: () => (/* binding */ workerMain)
});

// EXTERNAL MODULE: ./node_modules/@actions/core/lib/core.js + 7 modules
var core = __webpack_require__(33838);
// EXTERNAL MODULE: ./src/model/time.ts
var time = __webpack_require__(50816);
// EXTERNAL MODULE: ./src/net/system.ts + 1 modules
var system = __webpack_require__(6788);
// EXTERNAL MODULE: ./src/report/text.ts
var report_text = __webpack_require__(65655);
// EXTERNAL MODULE: external "node:fs/promises"
var promises_ = __webpack_require__(51455);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(76760);
// EXTERNAL MODULE: ./node_modules/zod/v4/classic/schemas.js + 5 modules
var schemas = __webpack_require__(42047);
// EXTERNAL MODULE: ./node_modules/zod/v4/classic/coerce.js
var coerce = __webpack_require__(49567);
// EXTERNAL MODULE: ./node_modules/zod/v4/core/errors.js
var errors = __webpack_require__(37428);
// EXTERNAL MODULE: ./src/engines/runner/job.ts
var job = __webpack_require__(20361);
// EXTERNAL MODULE: ./src/github/github.ts + 1 modules
var github = __webpack_require__(15536);
// EXTERNAL MODULE: ./src/model/errors.ts
var model_errors = __webpack_require__(87206);
// EXTERNAL MODULE: ./src/model/json-text.ts
var json_text = __webpack_require__(58879);
;// CONCATENATED MODULE: ./src/worker/secrets.ts
const SECRET_NAME = /(?:KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)$/i;
const SHORTEST_SECRET = 12;
/**
 * Only shapes that are secrets beyond doubt, since a false alarm stops an issue. A session is JSON, at times inside
 * JSON, so a line may end in one or more backslashes and an `n`.
 */
const SHAPES = {
    'a GitHub token': /(?:\b|(?<=\\[nrt]))(?:gh[pousr]_[A-Za-z\d]{36,255}|github_pat_\w{60,255})/g,
    'an Anthropic or OpenAI key': /(?:\b|(?<=\\[nrt]))sk-(?:ant|proj|svcacct)-[\w-]{40,255}/g,
    'an npm token': /(?:\b|(?<=\\[nrt]))npm_[A-Za-z\d]{36}\b/g,
    'a private key': /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:[\s+]|\\{1,4}[nr]){1,20}[A-Za-z\d+/]{60}(?:[\sA-Za-z\d+/=]|\\{1,4}[nr]){0,10000}/g,
};
/** The job's own secrets, known by their variables' names, and anyone's, known by their shapes. */
function secretsOf(env, token) {
    const named = Object.entries({ ...env, GITHUB_TOKEN: token }).flatMap(([name, value = '']) => SECRET_NAME.test(name) && value.trim().length >= SHORTEST_SECRET
        ? spellingsOf(value.trim()).map((spelling) => [`the value of ${name}`, spelling])
        : []);
    const all = [...named, ...Object.entries(SHAPES)];
    return {
        foundIn: (text) => all.find(([, secret]) => (typeof secret === 'string' ? text.includes(secret) : text.search(secret) >= 0))?.[0],
        redact: (text) => all.reduce((rest, [, secret]) => rest.replaceAll(secret, '***'), text),
    };
}
/** As it is in JSON inside JSON, in JSON, and by itself. */
function spellingsOf(secret) {
    const escaped = (text) => JSON.stringify(text).slice(1, -1);
    return [...new Set([escaped(escaped(secret)), escaped(secret), secret])];
}

;// CONCATENATED MODULE: ./src/worker/environment.ts








const variablesSchema = schemas/* object */.Ikc({
    GITHUB_API_URL: schemas/* url */.OZ5(),
    GITHUB_SERVER_URL: schemas/* url */.OZ5(),
    GITHUB_REPOSITORY: schemas/* string */.YjP(),
    GITHUB_RUN_ID: coerce/* number */.ai(),
    GITHUB_EVENT_PATH: schemas/* string */.YjP(),
    GITHUB_WORKSPACE: schemas/* string */.YjP(),
    RUNNER_TEMP: schemas/* string */.YjP(),
    AGENT_POOL_TOOLS: schemas/* string */.YjP().optional(),
});
const eventSchema = (0,json_text/* jsonText */.s)(schemas/* object */.Ikc({ inputs: schemas/* object */.Ikc({ job: schemas/* string */.YjP() }) }));
const MISPLACED = '`work` and `publish` run only in the worker workflow, which "agent-pool init --engine" writes.';
async function connectWorker(options) {
    const { env, token, transport } = options;
    const { data, error } = variablesSchema.safeParse(env);
    if (!data)
        throw new model_errors/* UserError */.y(`${MISPLACED}\n${errors/* prettifyError */.S1(error)}`);
    // From the event, because the runner prints a step's inputs and this one can fill pages.
    const event = eventSchema.safeParse(await (0,promises_.readFile)(data.GITHUB_EVENT_PATH, 'utf8')).data;
    if (!event)
        throw new model_errors/* UserError */.y(`This run has no \`job\` input. ${MISPLACED}`);
    const { GITHUB_REPOSITORY: repository, GITHUB_RUN_ID: runId, RUNNER_TEMP: temp } = data;
    const page = `${data.GITHUB_SERVER_URL}/${repository}`;
    return {
        ...options,
        job: (0,job/* readJob */.c)(event.inputs.job),
        runId,
        runUrl: `${page}/actions/runs/${runId}`,
        remote: `${page}.git`,
        workspace: data.GITHUB_WORKSPACE,
        github: (0,github/* connectGitHub */.U)({ apiUrl: data.GITHUB_API_URL, token, repository, transport }),
        secrets: secretsOf(env, token),
        folders: {
            handover: (0,external_node_path_.join)(temp, 'agent-pool-work'),
            result: (0,external_node_path_.join)(temp, 'agent-pool-result'),
            temp,
            tools: data.AGENT_POOL_TOOLS || (0,external_node_path_.join)(temp, 'agent-pool-tools'),
        },
    };
}

// EXTERNAL MODULE: ./src/engines/runner/result.ts
var runner_result = __webpack_require__(31329);
// EXTERNAL MODULE: ./src/github/errors.ts
var github_errors = __webpack_require__(73116);
// EXTERNAL MODULE: ./src/github/workflows.ts
var workflows = __webpack_require__(17665);
// EXTERNAL MODULE: ./src/model/answers.ts + 1 modules
var answers = __webpack_require__(53279);
// EXTERNAL MODULE: ./src/model/stage.ts
var model_stage = __webpack_require__(19031);
// EXTERNAL MODULE: ./src/model/clip.ts
var clip = __webpack_require__(77007);
;// CONCATENATED MODULE: ./src/worker/endings.ts


function faultOf(kind, message) {
    return { kind, message: (0,clip/* clip */.$Q)(message, runner_result/* MAX_FAULT_CHARS */.WK) };
}
/** A run that ended before the agent began, and so cost nothing. */
function notBegun(kind, message) {
    return { state: 'failed', usage: { usd: 0 }, fault: faultOf(kind, message) };
}
/** The answer of an agent that gives up, which the pool hands to a person. */
function blocked(usage, reason) {
    return { state: 'finished', usage, text: `\`\`\`json\n${JSON.stringify({ verdict: 'blocked', reason })}\n\`\`\`` };
}

;// CONCATENATED MODULE: ./src/worker/handover.ts
/** The artifact that the `work` job leaves for `publish`, and for the run that continues its session. */






const WORK_ARTIFACT = 'agent-pool-work';
const FILES = { outcome: 'outcome.json', commits: 'commits.bundle', session: 'session.jsonl' };
const MAX_BUNDLE_BYTES = 100_000_000;
const outcomeSchema = runner_result/* resultSchema */.FD.omit({ branch: true }).extend({
    session: schemas/* object */.Ikc({
        /** Below the CLI's own folder. */
        path: schemas/* string */.YjP().regex(/^(?:projects|sessions)(?:\/[\w-][\w.-]*)+\.jsonl$/),
        /** Over all of the session's runs, as the CLI counts. */
        total: runner_result/* usageSchema */.ht,
    })
        .optional(),
});
const outcomeText = (0,json_text/* jsonText */.s)(outcomeSchema);
/** The file's path, if it is there. The agent may have written it, so it must be a plain file within its limit. */
async function checkedFile(folder, name, maxBytes) {
    const path = (0,external_node_path_.join)(folder, name);
    const stats = await (0,promises_.lstat)(path).catch((error) => {
        if (error.code !== 'ENOENT')
            throw error;
    });
    if (!stats)
        return undefined;
    if (!stats.isFile())
        throw new model_errors/* UserError */.y(`${name} is not a plain file.`);
    if (stats.size > maxBytes)
        throw new model_errors/* UserError */.y(`${name} has ${stats.size} bytes, and the limit is ${maxBytes}.`);
    return path;
}
async function readOutcome(folder) {
    const path = await checkedFile(folder, FILES.outcome, runner_result/* MAX_RESULT_BYTES */.Xs);
    if (!path)
        return undefined;
    const { data, error } = outcomeText.safeParse(await (0,promises_.readFile)(path, 'utf8'));
    if (!data)
        throw new model_errors/* UserError */.y(`${FILES.outcome} is not as expected: ${errors/* prettifyError */.S1(error)}`);
    return data;
}

// EXTERNAL MODULE: ./src/engines/runner/published.ts
var published = __webpack_require__(99348);
// EXTERNAL MODULE: ./src/engines/runner/title.ts
var title = __webpack_require__(75844);
// EXTERNAL MODULE: ./src/github/mutations.ts
var mutations = __webpack_require__(98607);
// EXTERNAL MODULE: ./src/github/shapes.ts
var shapes = __webpack_require__(86133);
;// CONCATENATED MODULE: ./src/worker/pull.ts






const MAX_DESCRIPTION_CHARS = 10_000;
function selectSubject(number) {
    return {
        name: 'IssueTitle',
        fields: 'id issue(number: $number) { title }',
        variables: { number: ['Int!', number] },
        shape: schemas/* object */.Ikc({ id: schemas/* string */.YjP(), issue: (0,shapes.at)('title', schemas/* string */.YjP()) }),
    };
}
/** Where the work may go. The pool would take an earlier round's pull request from the same name for this one's. */
async function candidatesFor({ job, runId, github }) {
    if (job.branch)
        return { branches: [job.branch], continues: true };
    const [usual, own] = (0,title/* branchesFor */.I7)(job.item, runId);
    const used = (await github.reader.read((0,published/* selectPullsFrom */.R)(usual))).length > 0;
    return { branches: used ? [own] : [usual, own], continues: false };
}
/** Opens the branch's pull request, unless it has had one: a person who closed that one meant it. */
async function openPull({ job, github, runUrl }, branch, message) {
    const { reader, writer } = github;
    if ((await reader.read((0,published/* selectPullsFrom */.R)(branch))).length > 0)
        return;
    const { id, issue } = await reader.read(selectSubject(job.item));
    const body = `Closes #${job.item}\n\nFrom [the ${job.engine} agent](${runUrl}):\n\n${asCode(message)}\n`;
    const input = { repositoryId: id, headRefName: branch, baseRefName: job.base, title: issue, body };
    await writer.write((0,mutations/* plain */.pj)('createPullRequest', input));
}
/** In a code block an agent's words close no issue and notify nobody. */
function asCode(text) {
    const lines = (0,clip/* clip */.$Q)(text.trim() || 'It left no message.', MAX_DESCRIPTION_CHARS).split(/\r\n?|\n/);
    return lines.map((line) => `    ${line}`).join('\n');
}

// EXTERNAL MODULE: ./src/net/transport.ts + 2 modules
var net_transport = __webpack_require__(17864);
// EXTERNAL MODULE: external "node:child_process"
var external_node_child_process_ = __webpack_require__(31421);
// EXTERNAL MODULE: external "node:util"
var external_node_util_ = __webpack_require__(57975);
;// CONCATENATED MODULE: ./src/worker/git.ts




const MAX_OUTPUT_BYTES = 256_000_000;
const TIME_LIMIT_MS = 10 * time/* MINUTE */.pY;
const [NAME, EMAIL] = ['github-actions[bot]', '41898282+github-actions[bot]@users.noreply.github.com'];
/** The pool takes a commit by a person's account for a teammate's, whoever pushed it. */
const BOT_IDENTITY = {
    GIT_AUTHOR_NAME: NAME,
    GIT_AUTHOR_EMAIL: EMAIL,
    GIT_COMMITTER_NAME: NAME,
    GIT_COMMITTER_EMAIL: EMAIL,
};
const RUNS_NO_CODE = { 'core.hooksPath': '/dev/null', 'core.fsmonitor': 'false', 'commit.gpgSign': 'false' };
/** Settings travel in the environment, so that a credential is neither stored nor shown in a command line. */
function gitIn(cwd, env, settings = {}) {
    const entries = Object.entries({ ...RUNS_NO_CODE, ...settings });
    const config = entries.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, key],
        [`GIT_CONFIG_VALUE_${index}`, value],
    ]);
    const variables = { ...Object.fromEntries(config), GIT_CONFIG_COUNT: `${entries.length}`, GIT_TERMINAL_PROMPT: '0' };
    const options = { cwd, env: { ...env, ...BOT_IDENTITY, ...variables }, maxBuffer: MAX_OUTPUT_BYTES };
    return async (...args) => {
        try {
            const { stdout } = await (0,external_node_util_.promisify)(external_node_child_process_.execFile)('git', args, { ...options, timeout: TIME_LIMIT_MS });
            return stdout.replace(/\n$/, '');
        }
        catch (error) {
            const said = error.stderr?.trim() || (0,model_errors/* messageOf */.b)(error);
            throw new Error(`git ${args[0]} failed: ${said}`, { cause: error });
        }
    };
}
/** The commit of a full ref name, if there is such a ref. */
async function commitOf(git, ref) {
    const lines = (await git('for-each-ref', '--format=%(objectname) %(refname)', ref)).split('\n');
    return lines.map((line) => line.split(' ')).find(([, name]) => name === ref)?.[0];
}
/** All that these commits add, in each of them and not only in the last: lines, file names and messages. */
async function addedText(git, head, known) {
    const patches = ['--patch', '--text', '--unified=0', '--no-ext-diff', '--no-textconv', '--diff-merges=combined'];
    const log = await git('log', ...patches, '--format=%w(0,1,1)%an %ae%n%B', head, '--not', ...known, '--');
    return log.replace(/^[-@].*/gm, '');
}

;// CONCATENATED MODULE: ./src/worker/push.ts





const WORKFLOWS = '.github/workflows';
const INCOMING = 'refs/incoming';
/** The work has been paid for, so it is worth two and a half minutes of waiting. */
const PATIENCE = 30;
/** GitHub did not answer, or would not have the token. That is no fault of the work's. */
class Unreachable extends Error {
}
/**
 * Checks the bundle's commits and pushes them without force. Answers with their branch.
 * The repository is bare, so no file of the agent's or of the project's is ever written out, let alone run.
 */
async function pushBundle(worker, bundle, { branches, continues }) {
    const { job, remote, token, transport } = worker;
    const git = gitIn(await (0,promises_.mkdtemp)((0,external_node_path_.join)(worker.folders.temp, 'publish-')), worker.env, {
        'http.extraHeader': `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`,
    });
    const online = (...args) => (0,net_transport/* withRetries */.LH)(transport, () => git(...args), (error, attempt) => (isRejection(error) ? undefined : PATIENCE * (0,net_transport/* backoffMs */.jo)(attempt))).catch((cause) => {
        throw isRejection(cause) ? cause : new Unreachable(cause.message, { cause });
    });
    await git('init', '--quiet', '--bare');
    const listing = await online('ls-remote', remote, ...branches.map((name) => `refs/heads/${name}`));
    const tips = new Map(listing.split('\n').map((line) => line.split('\trefs/heads/').reverse()));
    const sources = [job.base, ...(continues ? branches.filter((name) => tips.has(name)) : [])];
    await online('fetch', '--quiet', '--no-tags', remote, ...sources.map((name) => `refs/heads/${name}:refs/heads/${name}`));
    await git('fetch', '--quiet', '--no-tags', '--no-recurse-submodules', bundle, `HEAD:${INCOMING}`);
    const known = sources.map((name) => `refs/heads/${name}`);
    await inspect(git, worker, known);
    const head = await commitOf(git, INCOMING);
    const branch = branches.find((name) => continues || (tips.get(name) ?? head) === head);
    if (!branch || branch === job.base)
        throw new model_errors/* UserError */.y(`None of ${branches.join(', ')} is free to be pushed to.`);
    await online('push', '--quiet', remote, `${INCOMING}:refs/heads/${branch}`);
    return branch;
}
/** Git's own words for a push that arrived and was turned down. */
function isRejection({ message }) {
    return /\[(?:remote )?rejected\]/.test(message);
}
/** `known` is the base, and then the work's branch if it exists. */
async function inspect(git, { secrets }, known) {
    const [base = '', ...own] = known;
    const fork = await git('merge-base', base, INCOMING).catch((cause) => {
        throw new model_errors/* UserError */.y('Its commits share no history with the base.', { cause });
    });
    // A pushed workflow runs at once, with the repository's secrets, before anyone has read it.
    const [after, ...before] = await Promise.all([INCOMING, fork, ...own].map((it) => git('ls-tree', it, WORKFLOWS)));
    if (!before.includes(after ?? ''))
        throw new model_errors/* UserError */.y(`It changes ${WORKFLOWS}, which only a person may push.`);
    const paths = await git('log', '--format=', '--name-only', '--diff-merges=combined', '-z', INCOMING, '--not', ...known);
    if (/(?:^|[\0\n/\\])(?:\.git|\.\.)(?:[\0/\\]|$)/i.test(paths)) {
        throw new model_errors/* UserError */.y('It holds a path that leads out of the working copy or into .git.');
    }
    const secret = secrets.foundIn(await addedText(git, INCOMING, known));
    if (secret)
        throw new model_errors/* UserError */.y(`Its commits hold ${secret}.`);
}

;// CONCATENATED MODULE: ./src/worker/publish.ts












/** `action: publish`: takes the `work` job's artifact as untrusted input, and leaves the result that the pool reads. */
async function publish(worker) {
    const { job, folders, github, log } = worker;
    const received = await receive(worker);
    const result = (0,model_stage/* pushesCode */.Oq)(job.stage) && received.state !== 'cancelled' ? await deliver(worker, received) : received;
    await (0,promises_.mkdir)(folders.result, { recursive: true });
    await (0,promises_.writeFile)((0,external_node_path_.join)(folders.result, runner_result/* RESULT_FILE */.FX), JSON.stringify(result));
    if (job.pool) {
        await (0,workflows/* dispatchWorkflow */["in"])(github.client, job.pool.file, job.pool.ref, { action: 'tick' }).catch((error) => log.warn(`The pool was not woken, and finds this result at its next tick. ${(0,model_errors/* messageOf */.b)(error)}`));
    }
    return result;
}
async function receive({ folders, env, runUrl, secrets, log }) {
    try {
        const outcome = await readOutcome(folders.handover);
        if (outcome) {
            const { state, usage, text, fault } = outcome;
            const said = text && secrets.redact(text).slice(-answers/* MAX_MESSAGE_CHARS */.hP);
            return { state, usage, text: said, fault: fault && faultOf(fault.kind, secrets.redact(fault.message)) };
        }
    }
    catch (error) {
        log.warn(`The artifact ${WORK_ARTIFACT} is refused. ${(0,model_errors/* messageOf */.b)(error)}`);
        return { state: 'failed', usage: {} };
    }
    if (env.AGENT_STEP === 'skipped')
        return notBegun('setup', `A step before the agent failed. See ${runUrl}.`);
    const lost = `The agent's job handed nothing over: it lost its runner, or ${WORK_ARTIFACT} did not arrive. See ${runUrl}.`;
    return { state: 'failed', usage: {}, fault: faultOf('outage', lost) };
}
async function deliver(worker, result) {
    const { job, folders, log, secrets } = worker;
    let branch;
    try {
        const bundle = await checkedFile(folders.handover, FILES.commits, MAX_BUNDLE_BYTES);
        branch = bundle && (await pushBundle(worker, bundle, await candidatesFor(worker)));
    }
    catch (error) {
        // First the place, since the pool keeps only the beginning of a reason.
        const place = `Its work was not pushed, and is in the artifact ${WORK_ARTIFACT} of ${worker.runUrl}.`;
        const reason = `${place} ${secrets.redact((0,model_errors/* messageOf */.b)(error))}`;
        log.warn(reason);
        if (!(error instanceof Unreachable || error instanceof github_errors/* GitHubError */.y_))
            return blocked(result.usage, reason);
        const remedy = 'Check the secret AGENT_POOL_TOKEN, unless GitHub was down.';
        return { state: 'failed', usage: result.usage, fault: faultOf('setup', `${remedy} ${reason}`) };
    }
    if (branch)
        log.info(`Pushed to ${branch}.`);
    const head = branch ?? job.branch;
    if (head && isDone(result)) {
        await openPull(worker, head, result.text ?? '').catch((error) => log.warn(`The pull request was not opened. Check the secret AGENT_POOL_TOKEN. ${(0,model_errors/* messageOf */.b)(error)}`));
    }
    return { ...result, branch };
}
function isDone({ state, text }) {
    const reading = (0,answers/* readAnswer */.JN)('implement', text);
    return state === 'finished' && !('answer' in reading && reading.answer.verdict === 'blocked');
}

// EXTERNAL MODULE: ./src/engines/runner/runs.ts
var runs = __webpack_require__(81582);
;// CONCATENATED MODULE: ./src/worker/bundle.ts



/** Commits what the agent left and bundles the new commits. Answers with the secret that forbids it, if one does. */
async function bundleWork(checkout, worker, finished) {
    const { git, branch, known } = checkout;
    const hasNewCommits = async (ref) => (await git('rev-list', '--ignore-missing', '--max-count=1', ref, '--not', ...known, '--')) !== '';
    // The agent may have been stopped while it looked at another commit, such as the base.
    if (!(await hasNewCommits('HEAD')) && (await hasNewCommits(`refs/heads/${branch}`)))
        await git('checkout', '--quiet', '--force', branch, '--');
    // Committing a merge that was cut short would keep its conflict markers.
    if (!finished && (await git('ls-files', '--unmerged')))
        await git('reset', '--hard');
    await commitRest(checkout, `Work on #${worker.job.item} (${worker.job.name})`);
    if (!(await hasNewCommits('HEAD')))
        return undefined;
    const secret = worker.secrets.foundIn(await addedText(git, 'HEAD', known));
    if (!secret)
        await git('bundle', 'create', (0,external_node_path_.join)(worker.folders.handover, FILES.commits), 'HEAD', '--not', ...known);
    return secret;
}
async function commitRest({ git, leftovers }, message) {
    await git('add', '--all');
    // Not excluded above, since git refuses to exclude a path that the agent has since put in `.gitignore`.
    if (leftovers.length > 0)
        await git('reset', '--quiet', '--', ...leftovers.map((path) => `:(literal)${path}`));
    const staged = await git('diff', '--cached', '--name-only');
    const merging = await git('rev-list', '--ignore-missing', '--max-count=1', 'MERGE_HEAD', '--');
    if (staged || merging)
        await git('commit', '--quiet', '--message', message);
}

;// CONCATENATED MODULE: ./src/worker/checkout.ts



/**
 * The workflow checks out the base, so that set-up steps run no agent's code. This moves on to the work's branch.
 * `undefined` when there is nothing to review, as with a fork's pull request.
 */
async function checkOut(git, { job }) {
    const [base, branch] = await Promise.all([job.base, job.branch].map((name) => name && commitOf(git, `refs/remotes/origin/${name}`)));
    if (!base || (await git('rev-parse', '--is-shallow-repository')) === 'true') {
        throw new model_errors/* UserError */.y(`The checkout lacks the history of ${job.base}. Give its step \`fetch-depth: 0\`.`);
    }
    if (job.stage === 'review' && !branch)
        return undefined;
    const start = branch || base;
    const local = job.branch ?? (0,title/* branchFor */.yC)(job.item);
    await git('checkout', '--quiet', '--force', '-B', local, start, '--');
    const untracked = await git('ls-files', '--others', '--exclude-standard', '--directory', '--no-empty-directory', '-z');
    return { git, branch: local, known: [base, start], leftovers: untracked.split('\0').filter(Boolean) };
}

;// CONCATENATED MODULE: ./src/worker/agents/agent.ts

/** The lines that have this shape. Programs print other events and plain warnings between them. */
function eventsIn(output, shape) {
    const line = (0,json_text/* jsonText */.s)(shape);
    return output.split('\n').flatMap((text) => line.safeParse(text).data ?? []);
}
/** `undefined` where the task itself is to blame, as when it outgrows the model's context. */
function refusalOf(status, said) {
    if (status === 402 || /credit balance|quota|usage limit|billing/i.test(said))
        return { kind: 'quota', said };
    if (status === 404 || /model.{0,100}(?:not (?:found|exist|supported))|model_not_found/i.test(said)) {
        return { kind: 'model', said };
    }
    if (status === 401 || status === 403 || /not logged in|api key/i.test(said))
        return { kind: 'auth', said };
    if (status === 429)
        return { kind: 'rate', said };
    if (/too long|too large|context (?:window|length)/i.test(said))
        return undefined;
    return status === undefined || status >= 500 ? { kind: 'outage', said } : undefined;
}

;// CONCATENATED MODULE: ./src/worker/agents/claude.ts





const KEYS = ['ANTHROPIC_API_KEY', 'CLAUDE_CODE_OAUTH_TOKEN', 'ANTHROPIC_AUTH_TOKEN'];
const READ_TOOLS = 'Read,Grep,Glob';
const count = schemas/* number */.aig().nonnegative().default(0);
const modelUsageSchema = schemas/* object */.Ikc({
    inputTokens: count,
    outputTokens: count,
    cacheReadInputTokens: count,
    cacheCreationInputTokens: count,
});
const resultSchema = schemas/* object */.Ikc({
    type: schemas/* literal */.euz('result'),
    // Not `subtype`, which is "success" even after a 401.
    is_error: schemas/* boolean */.zMY(),
    terminal_reason: schemas/* string */.YjP().nullish(),
    api_error_status: schemas/* number */.aig().nullish(),
    result: schemas/* string */.YjP().optional(),
    total_cost_usd: schemas/* number */.aig().nonnegative(),
    modelUsage: schemas/* record */.g1P(schemas/* string */.YjP(), modelUsageSchema).default({}),
});
/** Claude Code. */
const claude = {
    package: { name: '@anthropic-ai/claude-code', version: '2.1.358', script: 'cli-wrapper.cjs' },
    keys: KEYS,
    async prepare({ job, model, effort, home, resumes, env }) {
        const shellStart = (0,external_node_path_.join)(home, 'shell-start.sh');
        await (0,promises_.writeFile)(shellStart, `unset ${KEYS.join(' ')}\n`);
        const args = [
            ...['--print', '--output-format=json', `--model=${model}`, `--max-budget-usd=${job.capUsd}`],
            // Otherwise the checkout's hooks and MCP servers would run, with the key.
            ...['--setting-sources=user', '--strict-mcp-config'],
            ...toolsFor(job.stage),
            ...(effort ? [`--effort=${effort}`] : []),
            ...(resumes ? [`--resume=${resumes}`] : []),
        ];
        const variables = {
            CLAUDE_CONFIG_DIR: home,
            CLAUDE_ENV_FILE: shellStart,
            // Its default keeps trying a bad key for three minutes.
            CLAUDE_CODE_MAX_RETRIES: env.CLAUDE_CODE_MAX_RETRIES ?? '6',
            CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
            DISABLE_AUTOUPDATER: '1',
        };
        return { args, env: variables };
    },
    async read({ stdout, stderr }) {
        const end = eventsIn(stdout, resultSchema).at(-1);
        // It prints nothing until it ends, so only its own complaint tells a bad start from a crash.
        if (!end)
            return { finished: false, total: {}, unstarted: /^error:|no conversation found/im.test(stderr) };
        const refused = end.is_error && end.terminal_reason === 'api_error';
        return {
            finished: !end.is_error,
            text: end.result,
            total: { usd: end.total_cost_usd, tokens: tokensOf(Object.values(end.modelUsage)) },
            refusal: refused ? refusalOf(end.api_error_status ?? undefined, end.result ?? '') : undefined,
        };
    },
};
/** A reviewer needs a shell for the tests. Nothing that it changes leaves the machine. */
function toolsFor(stage) {
    if ((0,model_stage/* pushesCode */.Oq)(stage))
        return ['--permission-mode=acceptEdits', '--allowed-tools=Bash'];
    if (stage === 'review')
        return ['--permission-mode=dontAsk', `--tools=${READ_TOOLS},Bash`, '--allowed-tools=Bash'];
    return ['--permission-mode=dontAsk', `--tools=${READ_TOOLS}`, '--restricted'];
}
function tokensOf(models) {
    const sum = (field) => models.reduce((total, used) => total + used[field], 0);
    return {
        input: sum('inputTokens'),
        output: sum('outputTokens'),
        cacheRead: sum('cacheReadInputTokens'),
        cacheWrite: sum('cacheCreationInputTokens'),
    };
}

;// CONCATENATED MODULE: ./src/worker/agents/codex.ts





const KEY = 'CODEX_API_KEY';
const codex_count = schemas/* number */.aig().nonnegative().default(0);
/** Its input count includes the tokens that were read from the cache or written to it. */
const tokensSchema = schemas/* object */.Ikc({ input_tokens: codex_count, cached_input_tokens: codex_count, cache_write_input_tokens: codex_count, output_tokens: codex_count })
    .transform((used) => ({
    input: Math.max(0, used.input_tokens - used.cached_input_tokens - used.cache_write_input_tokens),
    output: used.output_tokens,
    cacheRead: used.cached_input_tokens,
    cacheWrite: used.cache_write_input_tokens,
}));
const messageSchema = schemas/* object */.Ikc({ item: schemas/* object */.Ikc({ type: schemas/* literal */.euz('agent_message'), text: schemas/* string */.YjP() }) });
const endSchema = schemas/* discriminatedUnion */.gMt('type', [
    schemas/* object */.Ikc({ type: schemas/* literal */.euz('turn.completed'), usage: tokensSchema }),
    schemas/* object */.Ikc({ type: schemas/* literal */.euz('turn.failed'), error: schemas/* object */.Ikc({ message: schemas/* string */.YjP() }) }),
]);
const meterSchema = schemas/* object */.Ikc({ payload: schemas/* object */.Ikc({ info: schemas/* object */.Ikc({ total_token_usage: tokensSchema }) }) });
/** OpenAI's Codex CLI. */
const codex = {
    package: { name: '@openai/codex', version: '0.177.4', script: 'bin/codex.js' },
    keys: [KEY],
    async prepare(task) {
        const { job, model, home, workspace, resumes } = task;
        await (0,promises_.writeFile)((0,external_node_path_.join)(home, 'config.toml'), settingsOf(task));
        // A reviewer has to build and test. Nothing that it changes leaves the machine.
        const sandbox = (0,model_stage/* pushesCode */.Oq)(job.stage) || job.stage === 'review' ? 'workspace-write' : 'read-only';
        // Without `--cd`, a continued session works in the folder that it had on the other machine.
        const options = ['--json', '--ignore-rules', `--sandbox=${sandbox}`, `--cd=${workspace}`, `--model=${model}`];
        return { args: ['exec', ...options, ...(resumes ? ['resume', resumes] : []), '-'], env: { CODEX_HOME: home } };
    },
    async read({ ok, stdout }) {
        const end = eventsIn(stdout, endSchema).at(-1);
        const text = eventsIn(stdout, messageSchema).at(-1)?.item.text;
        if (!end)
            return { finished: false, text, total: {}, unstarted: stdout.trim() === '' };
        if (end.type === 'turn.completed')
            return { finished: ok, text, total: { tokens: end.usage } };
        const { message } = end.error;
        const status = /status:? (\d{3})/.exec(message)?.[1] ?? (message.includes('invalid_request') ? 400 : undefined);
        return { finished: false, total: {}, refusal: refusalOf(status ? Number(status) : undefined, message) };
    },
    meter(session) {
        const counts = session.split('\n').filter((line) => line.includes('"total_token_usage"'));
        return { tokens: eventsIn(counts.slice(-2).join('\n'), meterSchema).at(-1)?.payload.info.total_token_usage };
    },
};
/** The checkout is not marked as trusted, so Codex ignores the settings, hooks and MCP servers in it. */
function settingsOf({ effort, env, workspace }) {
    const settings = {
        approval_policy: 'never',
        check_for_update_on_startup: false,
        'analytics.enabled': false,
        'feedback.enabled': false,
        model_reasoning_effort: effort,
        model_provider: 'pool',
        'model_providers.pool.name': 'OpenAI',
        'model_providers.pool.base_url': env.OPENAI_BASE_URL || 'https://api.openai.com/v1',
        'model_providers.pool.env_key': KEY,
        'model_providers.pool.wire_api': 'responses',
        'shell_environment_policy.exclude': [KEY],
        // For merging the base and for installing dependencies, whose caches are in the home folder.
        'sandbox_workspace_write.writable_roots': [(0,external_node_path_.join)(workspace, '.git'), env.HOME].filter(Boolean),
        'sandbox_workspace_write.network_access': true,
        [`projects.${JSON.stringify(workspace)}.trust_level`]: 'untrusted',
    };
    const given = Object.entries(settings).filter(([, value]) => value !== undefined);
    return given.map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join('');
}

;// CONCATENATED MODULE: ./src/worker/agents/command.ts




const USAGE_FILE = 'usage.json';
/** Any program. No shell reads its arguments, its output is its answer, and its exit code says whether it finished. */
const command = {
    keys: [],
    async prepare({ job, prompt, model, effort = '', home }) {
        const [promptFile, usageFile] = [(0,external_node_path_.join)(home, 'prompt.md'), (0,external_node_path_.join)(home, USAGE_FILE)];
        await Promise.all([(0,promises_.writeFile)(promptFile, prompt), (0,promises_.writeFile)(usageFile, '')]);
        const values = new Map([
            ['{prompt-file}', promptFile],
            ['{usage-file}', usageFile],
            ['{model}', model],
            ['{effort}', effort],
            ['{stage}', job.stage],
            ['{budget-usd}', String(job.capUsd)],
        ]);
        const fill = (argument) => argument.replace(/\{[a-z-]+\}/g, (name) => values.get(name) ?? name);
        return { args: (job.program?.run ?? []).map(fill) };
    },
    async read({ ok, stdout }, { home }) {
        const total = (0,json_text/* jsonText */.s)(runner_result/* usageSchema */.ht).safeParse(await (0,promises_.readFile)((0,external_node_path_.join)(home, USAGE_FILE), 'utf8')).data ?? {};
        return { finished: ok, text: stdout, total };
    },
};

;// CONCATENATED MODULE: ./src/worker/agents/agents.ts



const AGENTS = { claude: claude, codex: codex, command: command };

// EXTERNAL MODULE: external "node:timers/promises"
var external_node_timers_promises_ = __webpack_require__(58500);
// EXTERNAL MODULE: ./src/model/price.ts
var model_price = __webpack_require__(33732);
// EXTERNAL MODULE: external "node:events"
var external_node_events_ = __webpack_require__(78474);
;// CONCATENATED MODULE: ./src/worker/process.ts



const KEPT_CHARS = 2_000_000;
/** A cancelled step is killed after ten seconds, and the hand-over has to be written before that. */
const GRACE_MS = 2 * time/* SECOND */.Z2;
/** Runs a program until it ends or `stop` aborts. Whatever it started in its process group ends with it. */
async function runProgram({ argv, env, cwd, stdin }, stop) {
    const [program = '', ...args] = argv;
    const child = (0,external_node_child_process_.spawn)(program, args, { env, cwd, detached: true });
    await (0,external_node_events_.once)(child, 'spawn');
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
        child[name].setEncoding('utf8').on('data', (text) => {
            output[name] += text;
            if (output[name].length > 2 * KEPT_CHARS)
                output[name] = output[name].slice(-KEPT_CHARS);
        });
    }
    // A program need not read its input, and then closes the pipe.
    child.stdin.on('error', () => child.stdin.destroy()).end(stdin);
    const [exited, closed] = [(0,external_node_events_.once)(child, 'exit'), (0,external_node_events_.once)(child, 'close')];
    const afterGrace = () => new Promise((resolve) => setTimeout(resolve, GRACE_MS).unref());
    await Promise.race([exited, stop.aborted || (0,external_node_events_.once)(stop, 'abort')]);
    signalGroup(child.pid, 'SIGTERM');
    await Promise.race([closed, afterGrace()]);
    signalGroup(child.pid, 'SIGKILL');
    const [code] = await exited;
    for (const stream of [child.stdout, child.stderr])
        stream.destroy();
    return { ok: code === 0, ...output };
}
function signalGroup(leader, signal) {
    try {
        if (leader)
            process.kill(-leader, signal);
    }
    catch (error) {
        if (error.code !== 'ESRCH')
            throw error;
    }
}

// EXTERNAL MODULE: ./src/engines/runner/artifacts.ts
var artifacts = __webpack_require__(48973);
;// CONCATENATED MODULE: ./src/worker/session.ts




/** Both CLIs keep a conversation in one file, whose name ends in its id. */
const SESSION_FILE = /^(?:projects|sessions)\/.*([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\.jsonl$/;
/** Puts the session that this job continues into the CLI's folder. A prompt stands alone, so it may be absent. */
async function restoreSession({ job, github, log }, home) {
    if (!job.afterRunId)
        return undefined;
    const files = await (0,artifacts/* readArtifact */.R)(github.client, {
        run: job.afterRunId,
        name: WORK_ARTIFACT,
        files: [FILES.outcome, FILES.session],
        maxBytes: 2 * MAX_BUNDLE_BYTES,
    });
    const session = outcomeText.safeParse(files[FILES.outcome]?.toString()).data?.session;
    const [id, content] = [session && SESSION_FILE.exec(session.path)?.[1], files[FILES.session]];
    if (!session || !id || !content) {
        log.info(`The run ${job.afterRunId} has no session to continue, so a new one begins.`);
        return undefined;
    }
    await (0,promises_.mkdir)((0,external_node_path_.dirname)((0,external_node_path_.join)(home, session.path)), { recursive: true });
    await (0,promises_.writeFile)((0,external_node_path_.join)(home, session.path), content);
    return { id, total: session.total };
}
/** The main conversation's file. A sub-agent's sorts after it, or has another form of name. */
async function readSession(home) {
    const path = (await (0,promises_.readdir)(home, { recursive: true })).sort().find((name) => SESSION_FILE.test(name));
    return path === undefined ? undefined : { path, text: await (0,promises_.readFile)((0,external_node_path_.join)(home, path), 'utf8') };
}

;// CONCATENATED MODULE: ./src/worker/attempt.ts





const METER_EVERY_MS = 2 * time/* SECOND */.Z2;
/** Runs the agent's program once, and reads what came of it. */
async function attempt(start) {
    const { agent, program, task } = start;
    const { args, env } = await agent.prepare(task);
    const invocation = { argv: [...program, ...args], env: { ...task.env, ...env }, cwd: task.workspace };
    const capped = new AbortController();
    const stop = AbortSignal.any([start.stop, capped.signal]);
    const running = runProgram({ ...invocation, stdin: task.prompt }, stop);
    const [exit] = await Promise.all([running, holdToCap(start, running, capped)]);
    const stopped = stop.aborted;
    const [reading, session] = await Promise.all([agent.read(exit, task), readSession(task.home)]);
    const total = { ...(session && agent.meter?.(session.text)), ...reading.total };
    return { ...reading, total, usage: usageOf(start, total), stopped, stderr: exit.stderr, session };
}
async function holdToCap(start, running, capped) {
    const { agent, task } = start;
    if (!agent.meter || !task.price)
        return;
    const ended = running.then(() => true);
    while (!(await Promise.race([ended, (0,external_node_timers_promises_.setTimeout)(METER_EVERY_MS, false, { ref: false })]))) {
        const session = await readSession(task.home);
        if (session && (usageOf(start, agent.meter(session.text)).usd ?? 0) >= task.job.capUsd)
            capped.abort();
    }
}
function usageOf({ before, task: { price } }, total) {
    const { usd, tokens } = usedSince(before, total);
    return { usd: usd ?? (tokens && price && (0,model_price/* priceOfTokens */.x)(tokens, price)), tokens };
}
/** What one run used, from its session's totals before and after. */
function usedSince(before, { usd, tokens }) {
    // A total that has shrunk was counted afresh.
    const grown = (now, earlier = 0) => (now >= earlier ? now - earlier : now);
    return {
        usd: usd === undefined ? undefined : grown(usd, before?.usd),
        tokens: tokens && {
            input: grown(tokens.input, before?.tokens?.input),
            output: grown(tokens.output, before?.tokens?.output),
            cacheRead: grown(tokens.cacheRead, before?.tokens?.cacheRead),
            cacheWrite: grown(tokens.cacheWrite, before?.tokens?.cacheWrite),
        },
    };
}

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(73024);
;// CONCATENATED MODULE: ./src/worker/install.ts





/** Installs a CLI from npm unless it is there, and answers with the script that starts it. */
async function install({ name, version, script }, tools, env, signal) {
    // Outside the checkout, whose `.npmrc` could name another registry.
    const folder = (0,external_node_path_.join)(tools, name, version);
    const path = (0,external_node_path_.join)(folder, 'node_modules', name, script);
    if ((0,external_node_fs_.existsSync)(path))
        return path;
    await (0,promises_.mkdir)(folder, { recursive: true });
    const argv = ['npm', 'install', '--prefix=.', '--ignore-scripts', '--no-audit', '--no-fund', `${name}@${version}`];
    const { ok, stderr } = await runProgram({ argv, env, cwd: folder }, signal);
    if (ok)
        return path;
    throw new model_errors/* UserError */.y(`npm could not install ${name}@${version}. Check \`engines\` in the config. It said: ${stderr}`);
}

// EXTERNAL MODULE: ./src/model/text/compose.ts
var compose = __webpack_require__(61349);
;// CONCATENATED MODULE: ./src/worker/note.ts


const WRITING = [
    'Do not push and do not open a pull request. Commit on the branch that is checked out. When you end, your commits are pushed and the pull request is opened for you, with your final message as its description. What you leave uncommitted is committed too, so delete your scratch files.',
    'Change nothing under `.github/workflows/`: such work cannot be pushed from here.',
];
const READING = ['Whatever you change in this working copy is thrown away. Only your final message is kept.'];
/** The pool's prompts suppose an agent that can reach GitHub. This ending corrects that. */
function withRunnerNote({ prompt, stage, timeoutMinutes }) {
    const points = [
        'You have no credentials for GitHub, so do not fetch. The right commit is checked out, and every branch is here as `origin/<name>`.',
        ...((0,model_stage/* pushesCode */.Oq)(stage) ? WRITING : READING),
        'Dependencies may have been installed for the base branch. Install them again if this branch changes them.',
        "Follow the repository's `AGENTS.md` or `CLAUDE.md`, if it has one.",
        `You are stopped after ${timeoutMinutes} minutes.`,
    ];
    const heading = '## On this machine\n\nWhere these points differ from the instructions above, they win.';
    return `${(0,compose/* blocks */.Bv)(prompt, heading, (0,compose/* bullets */.e5)(points))}\n`;
}

;// CONCATENATED MODULE: ./src/worker/outcome.ts






const QUOTED_CHARS = 600;
/** What the agent's last attempt came to, without secrets. Its session is left beside it for the next run. */
async function outcomeOf(worker, ended) {
    const { secrets, folders, log, transport } = worker;
    const { finished, stopped, session, total } = ended;
    if (session)
        await (0,promises_.writeFile)((0,external_node_path_.join)(folders.handover, FILES.session), secrets.redact(session.text));
    const complaint = secrets.redact(ended.stderr).trim().slice(-QUOTED_CHARS);
    if (!finished)
        log.warn(stopped ? 'The agent was stopped.' : `The agent did not finish. ${complaint}`);
    const fault = stopped ? undefined : faultIn(worker, ended, complaint);
    const unfinished = transport.signal.aborted ? 'cancelled' : 'failed';
    return {
        state: finished && !stopped ? 'finished' : unfinished,
        text: ended.text && secrets.redact(ended.text).slice(-answers/* MAX_MESSAGE_CHARS */.hP),
        // A run that was refused before it counted a token has cost nothing, which is not the same as an unknown cost.
        usage: fault && !ended.usage.tokens && !ended.usage.usd ? { usd: 0 } : ended.usage,
        fault,
        session: session && { path: session.path, total },
    };
}
function faultIn({ job, secrets }, { refusal, unstarted }, complaint) {
    const { engine } = job;
    if (unstarted)
        return faultOf('setup', `${engine} did not start. Check its version and effort. It said: ${complaint}`);
    if (!refusal)
        return undefined;
    const remedies = {
        auth: `Check the secret that the worker workflow passes as ${AGENTS[engine].keys[0]}.`,
        quota: "Add credit or raise the limit of the key's account.",
        model: 'Set `model` to one that this key may use.',
    };
    const remedy = remedies[refusal.kind] ?? 'The pool tries again later.';
    const said = secrets.redact(refusal.said).slice(0, QUOTED_CHARS);
    return faultOf(refusal.kind === 'model' ? 'setup' : refusal.kind, `${engine} was refused (${said}). ${remedy}`);
}

;// CONCATENATED MODULE: ./src/worker/variables.ts


/** The runner's tokens, and the files through which a step steers the later ones. */
const RUNNER_ONLY = /^(?:INPUT_|ACTIONS_|GH_TOKEN$|GITHUB_(?:TOKEN|ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)$)/;
/** The job's variables as a program may see them: with no key but that of its own engine, if it is an agent. */
function variablesFor(env, engine) {
    // Which keys a command needs is not known, so the workflow decides.
    const others = Object.entries(engine === 'command' ? {} : AGENTS).filter(([name]) => name !== engine);
    const withheld = others.flatMap(([, { keys }]) => keys);
    const kept = Object.entries(env).filter(([name]) => !RUNNER_ONLY.test(name) && !withheld.includes(name));
    return { ...Object.fromEntries(kept), ...BOT_IDENTITY };
}

;// CONCATENATED MODULE: ./src/worker/run-agent.ts












/** What comes before the agent's arguments: its CLI, installed if need be, or nothing for a command. */
async function programOf({ job, folders, env, transport }) {
    const pinned = AGENTS[job.engine].package;
    if (!pinned)
        return [];
    const wanted = { ...pinned, version: job.program?.version ?? pinned.version };
    return [process.execPath, await install(wanted, folders.tools, variablesFor(env), transport.signal)];
}
/** Runs the job's agent, on the next model if one is refused, and in a new session if its own will not load. */
async function runAgent(worker, program) {
    const { job, log, transport } = worker;
    const stop = (0,net_transport/* timeLimit */.zc)(transport, job.timeoutMinutes * time/* MINUTE */.pY);
    const once = async (choice, continues) => {
        const home = await (0,promises_.mkdtemp)((0,external_node_path_.join)(worker.folders.temp, 'agent-'));
        const session = continues ? await restoreSession(worker, home) : undefined;
        const place = { home, workspace: worker.workspace, env: variablesFor(worker.env, job.engine) };
        const task = { ...choice, ...place, job, prompt: withRunnerNote(job), resumes: session?.id };
        log.info(`${session ? 'Continuing' : 'Starting'} ${job.name} on ${job.engine}, with ${choice.model}.`);
        const ended = await attempt({ agent: AGENTS[job.engine], program, task, before: session?.total, stop });
        if (session && ended.unstarted && !ended.stopped)
            return once(choice, false);
        return { ...ended, total: { ...session?.total, ...ended.total } };
    };
    const [first, ...fallbacks] = job.models;
    let ended = await once(first, true).catch(unlessMissing);
    for (const choice of fallbacks) {
        if (ended.refusal?.kind !== 'model')
            break;
        log.warn(`The model was refused, so ${choice.model} takes its place: ${ended.refusal.said}`);
        ended = await once(choice, true);
    }
    return outcomeOf(worker, ended);
}
function unlessMissing(error) {
    if (!error.syscall?.startsWith('spawn'))
        throw error;
    throw new model_errors/* UserError */.y(`${error.path} cannot be run (${error.code}). Install it in the worker's set-up steps.`);
}

;// CONCATENATED MODULE: ./src/worker/work.ts













/** `action: work`: runs the agent, and leaves its commits, answer, usage and session for the workflow to upload. */
async function work(worker) {
    const { folders, secrets } = worker;
    await (0,promises_.mkdir)(folders.handover, { recursive: true });
    const outcome = await doJob(worker).catch((error) => {
        const message = secrets.redact((0,model_errors/* messageOf */.b)(error));
        if (error instanceof model_errors/* UserError */.y)
            return notBegun('setup', message);
        if (error instanceof github_errors/* GitHubError */.y_)
            return notBegun(error.fault === 'forbidden' ? 'setup' : 'outage', message);
        // Anything else may have come after the agent began, so its cost is unknown.
        throw error;
    });
    await (0,promises_.writeFile)((0,external_node_path_.join)(folders.handover, FILES.outcome), JSON.stringify(outcome));
    return outcome;
}
async function doJob(worker) {
    const { job, runId, github } = worker;
    const first = (0,runs/* firstUnder */.f)(job.key, await new runs/* WorkerRuns */.$(github.client).recent([job.key]));
    if (first && first.id < runId) {
        worker.log.info(`${first.url} has the same key and came first, so this run does nothing.`);
        return { state: 'cancelled', usage: { usd: 0 } };
    }
    const git = gitIn(worker.workspace, variablesFor(worker.env));
    const [checkout, program] = await Promise.all([checkOut(git, worker), programOf(worker)]).catch((cause) => {
        throw new model_errors/* UserError */.y(`The worker could not be made ready. ${(0,model_errors/* messageOf */.b)(cause)}`, { cause });
    });
    if (!checkout) {
        worker.log.warn('The branch to review is not in this repository.');
        return { state: 'failed', usage: { usd: 0 } };
    }
    const outcome = await runAgent(worker, program);
    return (0,model_stage/* pushesCode */.Oq)(job.stage) ? withCommits(worker, checkout, outcome) : outcome;
}
async function withCommits(worker, checkout, outcome) {
    const obstacle = await bundleWork(checkout, worker, outcome.state === 'finished').then((secret) => secret && `Its commits hold ${secret}, so they were thrown away.`, (error) => `Its work could not be committed: ${worker.secrets.redact((0,model_errors/* messageOf */.b)(error))}`);
    return obstacle ? blocked(outcome.usage, obstacle) : outcome;
}

;// CONCATENATED MODULE: ./src/worker/worker.ts



const JOBS = { work: work, publish: publish };
/** One job of the worker workflow. */
async function runWorker(action, options) {
    const worker = await connectWorker(options);
    const { info, warn } = options.log;
    const { redact } = worker.secrets;
    return JOBS[action]({ ...worker, log: { info: (line) => info(redact(line)), warn: (line) => warn(redact(line)) } });
}

;// CONCATENATED MODULE: ./src/action/worker.ts





/** The agent has a timeout of its own. `publish` ends itself before its job's 15 minutes do. */
const HARD_END_MS = { work: 6 * time/* HOUR */.dp, publish: 14 * time/* MINUTE */.pY };
async function workerMain(action, token, env) {
    const log = { info: (line) => core/* info */.pq((0,report_text/* logLine */.BP)(line)), warn: (line) => core/* warning */.$e((0,report_text/* logLine */.BP)(line)) };
    const { state, fault } = await runWorker(action, {
        env,
        token,
        transport: (0,system/* systemTransport */.H)(HARD_END_MS[action]),
        log,
    });
    if (fault)
        log.warn(fault.message);
    log.info(`The run's state is "${state}".`);
}


/***/ }),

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
