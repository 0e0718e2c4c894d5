export const id = 2;
export const ids = [2];
export const modules = {

/***/ 23002:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  main: () => (/* binding */ main)
});

// EXTERNAL MODULE: ./node_modules/commander/esm.mjs
var esm = __webpack_require__(48179);
// EXTERNAL MODULE: ./src/model/errors.ts
var errors = __webpack_require__(87206);
// EXTERNAL MODULE: ./src/model/time.ts
var time = __webpack_require__(50816);
// EXTERNAL MODULE: ./src/net/system.ts + 1 modules
var system = __webpack_require__(6788);
// EXTERNAL MODULE: ./src/tick/session.ts + 15 modules
var tick_session = __webpack_require__(93824);
;// CONCATENATED MODULE: ./src/cli/answer.ts

const EXIT = { done: 0, failed: 1, usage: 2, no: 3 };
/** The command line or the environment is at fault, and nothing was written. */
class UsageError extends errors/* UserError */.y {
}

// EXTERNAL MODULE: external "node:child_process"
var external_node_child_process_ = __webpack_require__(31421);
// EXTERNAL MODULE: external "node:util"
var external_node_util_ = __webpack_require__(57975);
// EXTERNAL MODULE: ./node_modules/zod/v4/classic/schemas.js + 5 modules
var schemas = __webpack_require__(42047);
// EXTERNAL MODULE: ./node_modules/zod/v4/core/errors.js
var core_errors = __webpack_require__(37428);
// EXTERNAL MODULE: ./src/config/variables.ts
var variables = __webpack_require__(79183);
// EXTERNAL MODULE: ./src/model/clip.ts
var clip = __webpack_require__(77007);
;// CONCATENATED MODULE: ./src/cli/environment.ts








const optionalText = (0,variables/* variable */.bv)(schemas/* string */.YjP().optional());
const environmentSchema = variables/* servicesSchema */.y$.extend({
    GH_TOKEN: optionalText,
    GITHUB_TOKEN: optionalText,
    CURSOR_API_KEY: optionalText,
});
/** `https://host/owner/name`, `ssh://git@host:22/owner/name.git` or `git@host:owner/name.git` */
const REMOTE = /^(?:[a-z+]+:\/\/)?(?:[^/]*@)?([\w.-]+)(?::\d+)?[:/]\/?([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/i;
/** A host without a dot is an alias in an ssh config, and so is one such as `github.com-work`. */
const MAY_BE_GITHUB_COM = /^[^.]+$|(?:^|\.)github\.com(?:-|$)/i;
/** Long enough to unlock a keychain. */
const PROGRAM_TIMEOUT_MS = 60 * time/* SECOND */.Z2;
async function readEnvironment(env, repo) {
    const { data, error } = environmentSchema.safeParse(env);
    if (!data)
        throw new UsageError(`An environment variable is not as expected.\n${core_errors/* prettifyError */.S1(error)}`);
    const apiUrl = data.GITHUB_API_URL;
    return {
        apiUrl,
        repository: await findRepository(repo?.trim(), apiUrl),
        token: data.GH_TOKEN ?? data.GITHUB_TOKEN ?? (await tokenFromGh(apiUrl)),
        cursorApiUrl: data.CURSOR_API_URL,
        cursorApiKey: data.CURSOR_API_KEY,
    };
}
/** Outside a git repository, the current folder is about to become one. */
function repositoryRoot() {
    return outputOf('git', 'rev-parse', '--show-toplevel').catch(() => process.cwd());
}
async function findRepository(given, apiUrl) {
    if (given !== undefined && variables/* REPOSITORY_NAME */.Ni.test(given))
        return given;
    const [, host, repository] = REMOTE.exec(given ?? (await remoteAddress())) ?? [];
    if (!host || !repository) {
        // A remote's address can hold a password, so it is never shown.
        const what = given === undefined ? "The git remote's address" : `--repo ${(0,clip/* quoted */.TL)(given)}`;
        throw new UsageError(`${what} names no GitHub repository. Give --repo owner/name.`);
    }
    if (apiUrl === variables/* GITHUB_COM_API */.FF && !MAY_BE_GITHUB_COM.test(host)) {
        throw new UsageError(`${repository} is on ${host}. Set GITHUB_API_URL to its API, or give --repo owner/name.`);
    }
    return repository;
}
/** The current branch's remote, or else `origin`. This asks no server. */
function remoteAddress() {
    return outputOf('git', 'ls-remote', '--get-url').catch((cause) => {
        throw new UsageError('This folder has no git remote. Run this in a clone, or give --repo owner/name.', { cause });
    });
}
/** Only the token of the host that is about to be asked. */
async function tokenFromGh(apiUrl) {
    const host = new URL(apiUrl).hostname.replace(/^api\./, '');
    try {
        return await outputOf('gh', 'auth', 'token', '--hostname', host);
    }
    catch (error) {
        const said = (0,errors/* messageOf */.b)(error).trim().split('\n').at(-1);
        throw new UsageError(`There is no token for ${host} (${said}). Set GH_TOKEN, or run "gh auth login".`);
    }
}
async function outputOf(program, ...args) {
    const { stdout } = await (0,external_node_util_.promisify)(external_node_child_process_.execFile)(program, args, { timeout: PROGRAM_TIMEOUT_MS });
    return stdout.trim();
}

// EXTERNAL MODULE: ./src/model/stage.ts
var stage = __webpack_require__(19031);
// EXTERNAL MODULE: ./src/config/inputs.ts
var inputs = __webpack_require__(64389);
// EXTERNAL MODULE: ./src/config/times.ts
var times = __webpack_require__(53072);
;// CONCATENATED MODULE: ./src/cli/arguments.ts
/** What is typed after a command. Each reader refuses before anything is sent. */





function readInputs(given) {
    try {
        return (0,inputs/* parseInputs */.TL)((name) => given[name] ?? '', Date.now(), (name) => `--${name}`);
    }
    catch (cause) {
        throw new UsageError((0,errors/* messageOf */.b)(cause), { cause });
    }
}
/** Nine digits at most, since GitHub's numbers have 32 bits. */
function readIssueNumber(text) {
    const [, number] = /^#?([1-9]\d{0,8})$/.exec(text.trim()) ?? [];
    if (!number)
        throw new UsageError(`${(0,clip/* quoted */.TL)(text)} is not an issue's number. Give one such as 12.`);
    return Number(number);
}
function readSince(text) {
    const duration = (0,times/* readDuration */.$7)(text);
    const since = duration === undefined ? (0,times/* readTime */.aQ)(text) : Date.now() - duration;
    if (since === undefined) {
        throw new UsageError(`--since is ${(0,clip/* quoted */.TL)(text)}. Give a duration such as 7d, or a date such as 2027-01-08.`);
    }
    return Math.max(0, since);
}

// EXTERNAL MODULE: ./src/github/errors.ts
var github_errors = __webpack_require__(73116);
// EXTERNAL MODULE: ./src/github/repository.ts
var repository = __webpack_require__(90651);
// EXTERNAL MODULE: ./src/github/workflows.ts
var workflows = __webpack_require__(17665);
// EXTERNAL MODULE: ./src/model/checkup.ts
var model_checkup = __webpack_require__(73804);
// EXTERNAL MODULE: ./src/model/config.ts
var config = __webpack_require__(14663);
// EXTERNAL MODULE: ./src/report/layout.ts
var layout = __webpack_require__(91894);
// EXTERNAL MODULE: ./src/report/ledger.ts
var ledger = __webpack_require__(59917);
// EXTERNAL MODULE: ./src/report/outputs.ts
var outputs = __webpack_require__(65468);
// EXTERNAL MODULE: ./src/model/ledger.ts
var model_ledger = __webpack_require__(44920);
// EXTERNAL MODULE: ./src/model/order.ts
var model_order = __webpack_require__(26553);
// EXTERNAL MODULE: ./src/model/text/compose.ts
var compose = __webpack_require__(61349);
// EXTERNAL MODULE: ./src/report/checkup.ts
var report_checkup = __webpack_require__(87403);
// EXTERNAL MODULE: ./src/report/tally.ts
var tally = __webpack_require__(26900);
// EXTERNAL MODULE: ./src/report/text.ts
var report_text = __webpack_require__(65655);
// EXTERNAL MODULE: ./src/report/words.ts
var words = __webpack_require__(72691);
;// CONCATENATED MODULE: ./src/report/terminal.ts
/** Plain text for a terminal. */










const MAX_ROWS = 20;
function reportText(report) {
    const { dryRun, decisions, queue, errors, warnings, troubles } = report;
    const merged = (0,tally/* mergedOf */.M1)(report).map(({ record: { item, title } }) => ({ number: item, title, reason: '' }));
    const lasting = Object.values(troubles).map(({ message }) => message);
    return (0,layout/* blocks */.Bv)(stateText(report), paragraphs('Errors', errors), paragraphs('Warnings', [...new Set([...warnings, ...lasting])].filter((text) => !errors.includes(text))), issues('Needs a person', (0,tally/* asksOf */.Au)(report)), issues(dryRun ? 'A tick would do' : 'Done', decisions, decisions.length, Infinity), issues('In flight', (0,tally/* flyingOf */.vC)(report)), issues('Merged', merged), queue && issues('Next in line', queue.next, queue.queued), queue && issues('Waiting', queue.waits, queue.held));
}
function checkupText(checkup) {
    const { findings, first, notes } = checkup;
    return (0,layout/* blocks */.Bv)(`${(0,report_checkup/* verdictOf */.Vj)(checkup)}.`, ...findings.map(({ severity, check, problem, remedy }) => (0,layout/* joined */.oR)('\n', `${severity} (${check})`, indented(problem), indented(`→ ${remedy}`))), first && (issues('First to start', first) || report_checkup/* NOTHING_READY */.Q), paragraphs('Notes', notes));
}
function whyText({ number, title, state, reason, agentUrl }) {
    const heading = (0,layout/* joined */.oR)(' ', `#${number}`, title && (0,report_text/* oneLine */.TN)(title));
    return (0,layout/* joined */.oR)('\n', heading, indented(`${state.replace('-', ' ')}: ${reason}`), agentUrl && indented(agentUrl));
}
function ledgerText(lines) {
    if (lines.length === 0)
        return 'No dispatch in this period.';
    const rows = lines.map(({ startedAt, issue, stage, engine, model, effort, outcome, usd, estimated }) => [
        (0,time/* formatTime */.fU)((0,time/* fromIso */.ap)(startedAt)),
        `#${issue}`,
        stage,
        engine,
        (0,report_text/* oneLine */.TN)((0,layout/* joined */.oR)(' ', model, effort ?? '')),
        outcome,
        usd === null ? '' : (0,words/* cost */.y)(usd, estimated === true),
    ]);
    const estimated = lines.some((line) => line.estimated);
    const totalUsd = lines.reduce((sum, { usd }) => sum + (usd ?? 0), 0);
    return (0,layout/* blocks */.Bv)(columns([['Started', 'Issue', 'Stage', 'Engine', 'Model', 'Outcome', 'Cost'], ...rows]), (0,layout/* joined */.oR)(' ', `${(0,words/* cost */.y)(totalUsd, estimated)} for ${(0,compose/* counted */.hS)(lines.length, 'run')}.`, estimated && words/* ESTIMATE_NOTE */.WA));
}
function stateText(report) {
    const { repository, state, slots, closed, spend, dashboardUrl } = report;
    const { order } = report.orders;
    const budgetUsd = (0,model_order/* orderBudgetUsd */.QU)(report.orders, report.config);
    const { until, maxMerges, onlyLabel } = order?.bounds ?? {};
    const terms = [
        order && `Started by ${order.startedBy} on ${(0,time/* formatTime */.fU)(order.startedAt)}`,
        until !== undefined && `until ${(0,time/* formatTime */.fU)(until)}`,
        maxMerges !== undefined && `at most ${(0,compose/* counted */.hS)(maxMerges, 'merge')}`,
        onlyLabel !== undefined && `only "${onlyLabel}"`,
    ];
    const spent = spend && (0,words/* cost */.y)(spend.orderUsd, spend.estimated);
    return (0,layout/* joined */.oR)('\n', `${repository.name} is ${state}, with ${(0,tally/* activeCount */.mP)(report)} of ${(0,compose/* counted */.hS)(slots, 'slot')} in use.`, closed && (0,report_text/* oneLine */.TN)(closed), order && `${(0,report_text/* oneLine */.TN)((0,layout/* joined */.oR)(', ', ...terms))}.`, order && spent && `Spent ${(0,layout/* joined */.oR)(' of ', spent, budgetUsd !== undefined && (0,model_ledger/* formatUsd */.UK)(budgetUsd))}.`, dashboardUrl);
}
function issues(heading, lines, total = lines.length, rows = MAX_ROWS) {
    const shown = lines.slice(0, rows).map(({ number, title, reason }) => {
        const issue = `  #${number} ${(0,report_text/* oneLine */.TN)((0,clip/* clip */.$Q)(title, words/* MAX_TITLE_CHARS */.m1))}`;
        return (0,layout/* joined */.oR)('\n      ', issue, (0,report_text/* oneLine */.TN)(reason));
    });
    const rest = total > shown.length && `  and ${total - shown.length} more, which --json lists`;
    return total > 0 ? (0,layout/* joined */.oR)('\n', `${heading} (${total})`, ...shown, rest) : '';
}
function paragraphs(heading, texts) {
    return texts.length > 0 ? [heading, ...texts.map(indented)].join('\n') : '';
}
/** Every line is indented, so that no one's text can pass for a heading. */
function indented(text) {
    return text.replace(/^/gm, '  ');
}
function columns(rows) {
    const widths = rows.reduce((most, row) => row.map(({ length }, at) => Math.max(length, most[at] ?? 0)), [0]);
    const line = (row) => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join('  ');
    return rows.map((row) => line(row).trimEnd()).join('\n');
}

// EXTERNAL MODULE: ./src/model/labels.ts
var model_labels = __webpack_require__(43582);
;// CONCATENATED MODULE: ./src/report/why.ts


/** `report` is of a dry tick that was asked about this issue. */
function explain(number, item, report) {
    if (!item || item.pull) {
        const reason = `${report.repository.name} has no such issue. It may be a pull request, or have been deleted or moved.`;
        return { number, state: 'missing', reason };
    }
    return { number, title: item.title, ...(inFlight(item, report) ?? inQueue(item, report) ?? outside(item, report)) };
}
function inFlight({ number }, { decisions, statuses }) {
    const decision = decisions.find((one) => one.number === number);
    if (decision?.kind === 'started')
        return { state: 'starting', reason: 'A slot is free, and the next tick starts it.' };
    const status = statuses.find((one) => one.number === number);
    if (decision) {
        return { state: 'in-flight', reason: `The next tick would record: ${decision.reason}`, pull: status?.pull };
    }
    return status && { state: 'in-flight', reason: status.reason, pull: status.pull, agentUrl: status.dispatch?.url };
}
function inQueue({ number }, { queue, closed, state }) {
    const index = queue?.next.findIndex((one) => one.number === number) ?? -1;
    if (!queue || index < 0)
        return undefined;
    const position = index + 1;
    const place = `It is number ${position} of ${queue.queued} in the queue (${queue.next[index]?.reason}).`;
    const obstacle = closed ?? (state === 'running' && 'It waits for a slot.');
    return { state: 'queued', position, reason: (0,layout/* joined */.oR)(' ', place, obstacle) };
}
function outside({ number, state, labels, stored }, { config, queue }) {
    const record = stored?.value;
    const { ready, blocked, new: fresh } = config.labels;
    const pull = record?.pull;
    if (state !== 'open') {
        const merged = record?.phase === 'done' && pull !== undefined && `Pull request #${pull} was merged.`;
        const how = state === 'completed' ? 'completed' : 'not planned or a duplicate';
        return { state: 'closed', reason: (0,layout/* joined */.oR)(' ', `It was closed as ${how}.`, merged), pull };
    }
    if ((0,model_labels/* hasLabel */.RX)(labels, blocked)) {
        const cause = (record?.phase === 'blocked' && record.needs) || `It has the label "${blocked}".`;
        return { state: 'blocked', reason: `${cause} To queue it, replace "${blocked}" with "${ready}".`, pull };
    }
    if (record?.phase === 'asking' && record.needs)
        return { state: 'held', reason: record.needs };
    if (record?.phase === 'decomposed') {
        return { state: 'held', reason: record.needs ?? 'It was split up, and closes after its last child.' };
    }
    const wait = queue?.waits.find((one) => one.number === number);
    if (wait)
        return { state: 'held', reason: wait.reason, pull };
    if ((0,model_labels/* hasLabel */.RX)(labels, ready))
        return { state: 'held', reason: 'It is ready, but its place could not be read.' };
    if ((0,model_labels/* hasLabel */.RX)(labels, fresh))
        return { state: 'held', reason: 'It waits to be classified.' };
    return {
        state: 'not-labelled',
        reason: `Label it "${ready}" to have it implemented, or "${fresh}" to have it judged.`,
    };
}

// EXTERNAL MODULE: ./src/tick/doctor.ts + 13 modules
var doctor = __webpack_require__(75487);
// EXTERNAL MODULE: ./src/github/items.ts
var items = __webpack_require__(3351);
// EXTERNAL MODULE: ./src/github/records.ts
var github_records = __webpack_require__(67997);
// EXTERNAL MODULE: ./src/model/record.ts
var record = __webpack_require__(2860);
// EXTERNAL MODULE: ./src/model/request.ts
var request = __webpack_require__(6968);
// EXTERNAL MODULE: ./src/model/text/mention.ts
var text_mention = __webpack_require__(78643);
// EXTERNAL MODULE: ./src/tick/site.ts + 1 modules
var tick_site = __webpack_require__(38552);
;// CONCATENATED MODULE: ./src/tick/inquiry.ts
/** Questions that a terminal asks about the past and about one issue. They only read. */








/** The dispatches that have not ended before `since`, by default the last order's start. It needs no config or cache. */
async function readLedger(session, since) {
    const site = await (0,tick_site/* readSite */.Us)(session);
    const from = since ?? (0,model_order/* foldCommands */._w)(site.commands).order?.startedAt;
    if (from === undefined)
        return new Map();
    const question = { from, now: session.now(), trust: (0,tick_site/* trustOf */.An)(site), cached: async () => undefined };
    const records = (0,github_records/* ledgerOf */.Xr)(await (0,github_records/* readRecords */.T3)(session.github.client, question));
    return new Map([...records].map(([number, record]) => [
        number,
        { ...record, dispatches: record.dispatches.filter(({ end }) => !end || end.at >= from) },
    ]));
}
/** `null` when there is no such issue. */
async function readItem(session, number) {
    const { reader } = session.github;
    const [site, node] = await Promise.all([(0,tick_site/* readSite */.Us)(session), reader.read((0,items/* selectIssue */.QT)(number))]);
    return (0,items/* toItem */.jC)(reader, node, (0,tick_site/* trustOf */.An)(site));
}
/** Whether the backlog has to be read to explain it. With a login, the pool may have been assigned to any issue. */
function mayBeQueued({ state, pull, stored, labels, body }, { labels: names, mention }) {
    if (state !== 'open' || pull || (stored && (0,record/* isInFlight */.wn)(stored.value)))
        return false;
    const mayCall = (0,request/* poolLogin */.aq)(mention) !== undefined || (0,text_mention/* requestIn */.zT)(body, mention) !== undefined;
    return mayCall || (0,model_labels/* hasLabel */.RX)(labels, names.ready, names.new);
}

// EXTERNAL MODULE: ./src/tick/run.ts + 5 modules
var run = __webpack_require__(86497);
// EXTERNAL MODULE: ./src/engines/cursor/faults.ts
var faults = __webpack_require__(6341);
;// CONCATENATED MODULE: ./src/cli/survey.ts


const NO_KEY = 'CURSOR_API_KEY is not set here, so Cursor was not asked about its agents.';
/** The pool's status. That this terminal lacks a key is no trouble of the pool's, unless earlier ticks met it too. */
async function survey(session, asked) {
    const began = session.now();
    const report = await (0,run/* status */.h)(session, asked);
    const { cursor, ...troubles } = report.troubles;
    if (session.settings.cursorApiKey || (cursor && cursor.since < began))
        return report;
    return {
        ...report,
        troubles,
        closed: report.closed?.includes(faults/* KEY_REMEDY */.jF) ? undefined : report.closed,
        warnings: report.warnings.map((warning) => (warning.includes(faults/* KEY_REMEDY */.jF) ? NO_KEY : warning)),
    };
}

;// CONCATENATED MODULE: ./src/cli/commands.ts
/** What each command does once its arguments have been read. */

















async function commands_doctor(session) {
    const { checkup } = await (0,doctor/* doctor */.A)(session);
    return { text: checkupText(checkup), json: [checkup], code: (0,model_checkup/* hasError */.J)(checkup) ? EXIT.no : EXIT.done };
}
async function commands_status(session) {
    return reported(await survey(session, { issues: [] }));
}
async function why(session, number) {
    const [item, config] = await Promise.all([readItem(session, number), (0,tick_site/* readConfig */.Xg)(session)]);
    // The dashboard's queue, which stands in for one that was not read, may still list an issue that has left it.
    const report = item && mayBeQueued(item, config)
        ? await survey(session, { issues: [number] })
        : { ...(await survey(session)), queue: undefined };
    const answer = explain(number, item, report);
    return { text: whyText(answer), json: [answer], code: item ? EXIT.done : EXIT.no };
}
async function commands_ledger(session, since) {
    const lines = (0,ledger/* ledgerLines */.f)(await readLedger(session, since));
    return { text: ledgerText(lines), json: lines };
}
async function tick(session, inputs) {
    // Such a tick would put an engine fault on the dashboard, and so pause the workflow's ticks too.
    if (!inputs.dryRun && !session.settings.cursorApiKey && (0,config/* enginesOf */.Dn)(await (0,tick_site/* readConfig */.Xg)(session)).includes('cursor')) {
        throw new UsageError('--live needs CURSOR_API_KEY, since the config has stages that run on Cursor.');
    }
    const answer = reported(await (0,run/* run */.e)(session, inputs));
    return { ...answer, text: (0,layout/* blocks */.Bv)(answer.text, inputs.dryRun && 'Nothing was written. Add --live to do this.') };
}
/** The workflow stores the command, so that it is on record under the name of whoever gave it. */
async function dispatch(session, workflow, given) {
    const { reader, client } = session.github;
    const { name, url, defaultBranch } = await reader.read(repository/* selectRepository */.nF);
    const inputs = Object.fromEntries(Object.entries(given).flatMap(([input, value]) => (value?.trim() ? [[input, value.trim()]] : [])));
    const runsUrl = `${url}/actions/workflows/${encodeURIComponent(workflow)}`;
    const runUrl = await (0,workflows/* dispatchWorkflow */["in"])(client, workflow, defaultBranch, inputs).catch((cause) => {
        if ((0,github_errors/* isFault */.Zh)(cause, 'missing')) {
            const remedy = 'Run "agent-pool init" and push what it writes, or give --workflow.';
            throw new errors/* UserError */.y(`${name} has no workflow ${workflow} on ${defaultBranch}. ${remedy}`, { cause });
        }
        if (!(0,github_errors/* isFault */.Zh)(cause, 'outage'))
            throw cause;
        throw new errors/* UserError */.y(`The dispatch may not have arrived (${cause.said}). Look at ${runsUrl} before you repeat it.`);
    });
    return {
        text: (0,layout/* joined */.oR)('\n', `Dispatched "${inputs.action}" in ${name}. It takes effect when this runs:`, runUrl ?? runsUrl),
        json: [{ repository: name, workflow, inputs, url: runUrl ?? runsUrl }],
    };
}
function reported(report) {
    const code = report.errors.length > 0 ? EXIT.failed : EXIT.done;
    return { text: reportText(report), json: [(0,outputs/* reportJson */.l)(report)], code };
}

// EXTERNAL MODULE: external "node:fs/promises"
var promises_ = __webpack_require__(51455);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(76760);
// EXTERNAL MODULE: ./src/model/runner.ts
var runner = __webpack_require__(38211);
;// CONCATENATED MODULE: ./src/cli/templates.ts


const WORKFLOW_FILE = 'agent-pool.yml';
/** What `init` writes, by path in the repository. The bundler finds each file by its literal address. */
const TEMPLATES = {
    [`.github/workflows/${WORKFLOW_FILE}`]: __webpack_require__.ab + "workflow.yml",
    [config/* CONFIG_PATH */.tF]: __webpack_require__.ab + "config.yml",
};
/** For an engine that runs on GitHub's runners. */
const WORKER_TEMPLATES = {
    [runner/* WORKER_PATH */.J$]: __webpack_require__.ab + "worker.yml",
};

;// CONCATENATED MODULE: ./src/cli/init.ts





const KEY_STEPS = {
    cursor: 'Store a Cursor API key as the repository secret CURSOR_API_KEY.',
    claude: 'Store an Anthropic API key as the repository secret ANTHROPIC_API_KEY.',
    codex: `Store an OpenAI API key as the repository secret OPENAI_API_KEY, and its prices in ${config/* CONFIG_PATH */.tF}.`,
    command: `Name your program in ${config/* CONFIG_PATH */.tF}, and pass its key to the agent's step in ${runner/* WORKER_FILE */.YS}.`,
};
const WORKER_STEPS = [
    'Store a token that may write contents, pull requests and actions as AGENT_POOL_TOKEN, so that its pushes get CI.',
    `In ${runner/* WORKER_FILE */.YS}, add your set-up steps.`,
];
const LAST_STEPS = [
    'Commit these files and push them to the default branch.',
    'Label an issue "ready", and run "agent-pool doctor".',
];
/** Writes the workflows and a commented config under the repository's root. It overwrites nothing. */
async function init(root, engine) {
    const onRunners = engine !== 'cursor';
    const files = await Promise.all(Object.entries({ ...TEMPLATES, ...(onRunners && WORKER_TEMPLATES) }).map(async ([path, template]) => {
        const text = await (0,promises_.readFile)(template, 'utf8');
        const content = onRunners && path === config/* CONFIG_PATH */.tF ? withEngine(text, engine) : text;
        return { path, created: await create((0,external_node_path_.join)(root, path), content) };
    }));
    const lines = files.map(({ path, created }) => (created ? `Wrote ${path}.` : `Kept ${path}, which exists already.`));
    const keptConfig = files.some(({ path, created }) => path === config/* CONFIG_PATH */.tF && !created);
    const steps = [
        ...(onRunners && keptConfig ? [`Set "engine: ${engine}" under "stages" in ${config/* CONFIG_PATH */.tF}.`] : []),
        KEY_STEPS[engine],
        ...(onRunners ? WORKER_STEPS : []),
        ...LAST_STEPS,
    ].map((step, index) => `  ${index + 1}. ${step}`);
    return { text: [...lines, '', 'Next:', ...steps].join('\n'), json: [{ root, files }] };
}
/** In place of the commented example of `stages`. */
function withEngine(config, engine) {
    const program = `\n# Your agent and its arguments.\nengines:\n  command: { run: [./agent.sh, '{prompt-file}'] }\n`;
    const stages = `stages:\n  default: { engine: ${engine} }\n`;
    return config.replace(/^# stages:\n(?:#.*\n)*/m, stages) + (engine === 'command' ? program : '');
}
async function create(path, content) {
    await (0,promises_.mkdir)((0,external_node_path_.dirname)(path), { recursive: true });
    try {
        await (0,promises_.writeFile)(path, content, { flag: 'wx' });
        return true;
    }
    catch (error) {
        if (error.code === 'EEXIST')
            return false;
        throw error;
    }
}

;// CONCATENATED MODULE: ./src/cli/program.ts
/** The command line's grammar, from which the help is drawn too. */









const VERSION = '1.0.0';
/** The ceiling of a `--watch` that names no end. */
const LONGEST_WATCH_MS = 7 * time/* DAY */.d_;
const BOUNDS = [
    ['until', 'time', 'when to stop admitting issues, such as 8h, 3d or 2027-01-11T08:00Z'],
    ['budget-usd', 'amount', 'the most that the order may spend'],
    ['max-merges', 'count', 'the most pull requests that it may merge'],
    ['max-slots', 'count', 'issues in flight at once, 1 to 100'],
    ['only-label', 'label', 'take only issues that have this label too'],
];
const STEERING = {
    stop: 'admit no new issue, and finish those in flight',
    pause: 'start and merge nothing until resume',
    resume: 'go on after a pause',
};
const EPILOGUE = `
Environment:
  GH_TOKEN, GITHUB_TOKEN          the token; without either, "gh auth token"
  CURSOR_API_KEY                  needed by tick --live; optional otherwise
  GITHUB_API_URL, CURSOR_API_URL  other addresses for the two services

Exit codes: 0 done, 1 failed, 2 bad usage, 3 doctor found an error or why found no issue`;
function defineProgram(program, host) {
    program
        .name('agent-pool')
        .description("Keeps a pool of coding agents working through a repository's issues.")
        .version(VERSION)
        .option('-R, --repo <owner/name>', 'the repository (default: from the git remote)')
        .option('--workflow <file>', "the pool's workflow", WORKFLOW_FILE)
        .option('--json', 'print JSON')
        .configureHelp({ showGlobalOptions: true })
        .addHelpText('after', EPILOGUE);
    program
        .command('init')
        .description('write the workflow and a commented config; overwrites nothing')
        .addOption(new esm/* Option */.c$('--engine <name>', 'what runs the agents').choices(stage/* ENGINES */.ug).default('cursor'))
        .action(async ({ engine }) => host.offline(await init(await repositoryRoot(), engine)));
    defineQuestions(program, host);
    defineTick(program, host);
    defineOrders(program, host);
}
function defineQuestions(program, { online }) {
    program
        .command('doctor')
        .description('check the set-up: will anything merge?')
        .action(() => online(commands_doctor));
    program
        .command('status')
        .description('show what is in flight, what is next and what needs you')
        .action(() => online(commands_status));
    program
        .command('why')
        .description('say where an issue stands, and why')
        .argument('<issue>', 'its number', readIssueNumber)
        .action((number) => online((session) => why(session, number)));
    program
        .command('ledger')
        .description("list the last order's agent runs with their cost")
        .option('--since <time>', 'from a date or a while ago, such as 2027-01-08 or 7d', readSince)
        .addOption(new esm/* Option */.c$('--all', 'from the beginning').conflicts('since'))
        .action(({ since, all }) => online((session) => commands_ledger(session, all ? 0 : since)));
}
function defineTick(program, { online }) {
    program
        .command('tick')
        .description('show what a tick would do or, with --live, do it from here')
        .option('--live', 'write to GitHub and start agents, under the current order')
        .option('--watch [minutes]', 'keep ticking while an agent or CI is at work')
        .action(({ live, watch }) => {
        if (watch !== undefined && !live)
            throw new UsageError('--watch needs --live, since a dry tick changes nothing.');
        const inputs = readInputs({ watch: typeof watch === 'string' ? watch : '0', 'dry-run': String(!live) });
        const watchMinutes = watch === true ? LONGEST_WATCH_MS / time/* MINUTE */.pY : inputs.watchMinutes;
        return online((session) => tick(session, { ...inputs, watchMinutes }));
    });
}
function defineOrders(program, { online }) {
    const define = (action, description, bounds = []) => {
        const command = program.command(action).description(description);
        for (const [name, value, meaning] of bounds)
            command.option(`--${name} <${value}>`, meaning);
        command.action((values) => {
            const typed = command.options.map((option) => [option.name(), values[option.attributeName()]]);
            const given = { action, ...Object.fromEntries(typed) };
            readInputs(given);
            return online((session) => dispatch(session, program.opts().workflow, given));
        });
    };
    define('start', 'give the pool an order, through its workflow', BOUNDS);
    for (const [action, description] of Object.entries(STEERING))
        define(action, description);
}

;// CONCATENATED MODULE: ./src/cli/terminal.ts



/** Control characters but the line feed, and the marks that reorder text. Issue titles can hold any of them. */
const UNSAFE = /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu;
const CLEAR_LINE = '\r\u001b[K';
/** The shared messages name the action's inputs. Here the same values come from the environment. */
const LOCAL_NAMES = [
    [/the "github-token" input/g, 'GH_TOKEN, GITHUB_TOKEN or "gh auth status"'],
    [/the `cursor-api-key` input/g, "CURSOR_API_KEY here, and the workflow's secret of that name,"],
];
function printable(text) {
    return LOCAL_NAMES.reduce((said, [input, local]) => said.replace(input, local), text).replace(UNSAFE, ' ');
}
/** Escapes what `JSON.stringify` lets through, so the value is unchanged and the terminal is safe. */
function printableJson(value) {
    return JSON.stringify(value).replace(UNSAFE, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
/** One line on a terminal that says what is being done and for how long. Into a pipe it writes nothing. */
class Progress {
    stream;
    doing = 'Reading';
    began = performance.now();
    constructor(stream) {
        this.stream = stream;
    }
    async during(work) {
        const timer = setInterval(() => this.draw(), time/* SECOND */.Z2);
        try {
            return await work();
        }
        finally {
            clearInterval(timer);
            if (this.stream.isTTY)
                this.stream.write(CLEAR_LINE);
        }
    }
    group(name, work) {
        this.info(name);
        return work();
    }
    info(line) {
        this.doing = line;
        this.draw();
    }
    draw() {
        if (!this.stream.isTTY)
            return;
        const seconds = Math.round((performance.now() - this.began) / time/* SECOND */.Z2);
        this.stream.write(CLEAR_LINE + (0,clip/* clip */.$Q)(`${seconds}s ${(0,report_text/* oneLine */.TN)(this.doing)}`, (this.stream.columns || 80) - 1));
    }
}

;// CONCATENATED MODULE: ./src/cli/main.ts









/** Answers with the exit code. */
async function main(args, env) {
    const program = new esm/* Command */.uB()
        .exitOverride()
        .configureOutput({ outputError: (text, write) => write(printable(text)) });
    let exitCode = EXIT.done;
    const print = ({ text, json, code = EXIT.done }) => {
        const lines = program.opts().json ? json.map(printableJson) : [printable(text)];
        for (const line of lines)
            console.log(line);
        exitCode = code;
    };
    defineProgram(program, {
        offline: print,
        online: async (work) => print(await inSession(program.opts(), env, work)),
    });
    try {
        await program.parseAsync(args, { from: 'user' });
        return exitCode;
    }
    catch (error) {
        // Commander has printed its own complaint, or the help that was asked for.
        if (error instanceof esm/* CommanderError */.b7)
            return error.exitCode === 0 ? EXIT.done : EXIT.usage;
        console.error(printable(`error: ${(0,errors/* messageOf */.b)(error)}`));
        return error instanceof UsageError ? EXIT.usage : EXIT.failed;
    }
}
async function inSession({ repo, workflow }, env, work) {
    const environment = await readEnvironment(env, repo);
    const log = new Progress(process.stderr);
    const transport = (0,system/* systemTransport */.H)(LONGEST_WATCH_MS + time/* HOUR */.dp);
    const session = new tick_session/* Session */.N({ ...environment, actor: 'agent-pool', workflowFile: workflow, transport, log });
    return log.during(() => work(session));
}


/***/ })

};
