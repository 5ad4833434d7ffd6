'use strict';
// Whatever comes from the report reaches the document as a text node or an attribute's value, never as markup.

const report = JSON.parse(document.getElementById('data').textContent);
const filesByPath = new Map(report.files.map(file => [file.path, file]));
const outcomes = {converted: 'Converted', same_in_hip: 'Same in HIP', left: 'Left', unchecked: 'Unchecked'};
const tones = {error: 'bad', warning: 'warn', note: ''};
const contextLines = 3;
const linesAtOnce = 2000;
const byId = id => document.getElementById(id);

/** `element('td.number', {colSpan: 2}, ...children)`. Children that are false are left out. */
function element(selector, properties, ...children) {
  const [tag, ...classes] = selector.split('.');
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes.filter(Boolean));
  for (const child of children.flat().filter(child => child !== false))
    node.append(child);
  return node;
}

const number = value => value.toLocaleString('en-US');
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
const badge = (tone, text) => element(`span.badge.${tone}`, {}, text);
const muted = text => element('span.muted', {}, text);
const percent = tally => tally.total === 0 ? '–' : `${tally.percent.toFixed(1)}%`;
const action = (text, onclick) => element('button.link', {onclick}, text);

/** Advice marks code with backticks. */
const prose = text => text.split(/`([^`]*)`/).map((part, index) => index % 2 ? element('code', {}, part) : part);
const usesLink = (text, which) => element('a', {href: '#' + new URLSearchParams(which)}, text);

function focusOn(node) {
  if (!node.matches('a, button, input, summary'))
    node.tabIndex = -1;
  node.focus({preventScroll: true});
}

function fileLink(path, line, text) {
  const href = '#' + new URLSearchParams(line ? {file: path, line} : {file: path});
  // A path breaks best after a slash.
  const parts = String(text).split(/(?<=\/)/).flatMap(part => [part, element('wbr')]);
  return element(filesByPath.has(path) ? 'a' : 'span', {href}, parts.slice(0, -1));
}

function bar(tally) {
  return element('span.bar', {}, Object.keys(outcomes).filter(key => tally[key] > 0).map(key =>
    element(`i.${key}`, {style: `flex: ${tally[key]}`, title: `${outcomes[key]}: ${number(tally[key])}`})));
}

const meter = tally => element('span.meter', {}, bar(tally), element('span', {}, percent(tally)));
const check = result => result === null ? muted('–') : badge(result ? 'good' : 'bad', result ? 'yes' : 'no');

// Tables

const countColumn = (title, value) => ({
  title, value, style: 'number', cell: row => element(value(row) ? 'span' : 'span.zero', {}, number(value(row))),
});

const coverageColumn = {
  title: 'Coverage', value: row => row.coverage.total ? row.coverage.percent : 101, cell: row => meter(row.coverage),
};

const tallyColumns = keys => [
  coverageColumn,
  countColumn('Uses', row => row.coverage.total),
  ...keys.filter(key => key !== 'unchecked' || report.coverage.unchecked > 0)
      .map(key => countColumn(outcomes[key], row => row.coverage[key])),
];

/**
 * Adds a table that sorts by any column, filters by `text(row)`, and holds only the rows that were asked for.
 * Returns a function that sets its filter.
 */
function addTable(section, rows, columns, {text, atFirst = 15, empty = 'None.'}) {
  if (rows.length === 0)
    return void section.append(element('p', {}, empty));
  let shown = atFirst;
  const body = element('tbody');
  const count = muted('');
  const filter = element('input', {type: 'search', placeholder: 'Filter', ariaLabel: 'Filter', oninput: draw});
  const more = element('button', {onclick() {
    const before = shown;
    shown += 200;
    draw();
    focusOn(body.rows[before]);
  }}, 'Show more');
  const headings = columns.map((column, index) =>
    element(`th.${column.style ?? ''}`, {}, element('button', {onclick: () => sortBy(index)}, column.title)));

  function sortBy(index) {
    const {value, style} = columns[index];
    const before = headings[index].ariaSort;
    const descending = before ? before === 'ascending' : style === 'number';
    headings.forEach(heading => heading.ariaSort = null);
    headings[index].ariaSort = descending ? 'descending' : 'ascending';
    rows = rows.toSorted((a, b) => (descending ? -1 : 1) * ((value(a) > value(b)) - (value(a) < value(b))));
    draw();
  }

  function draw() {
    const wanted = filter.value.toLowerCase();
    const matching = rows.filter(row => text(row).toLowerCase().includes(wanted));
    body.replaceChildren(...matching.slice(0, shown).map(row => element('tr', {}, columns.map(column =>
      element(`td.${column.style ?? ''}`, {}, (column.cell ?? column.value)(row))))));
    count.textContent = `${number(body.rows.length)} of ${number(matching.length)}`;
    more.hidden = matching.length <= shown;
  }

  const filterTools = element('div.tools', {hidden: rows.length <= 1}, filter);
  const table = element('table', {}, element('thead', {}, element('tr', {}, headings)), body);
  section.append(filterTools, element('div.scroll', {}, table),
                 element('div.tools', {hidden: rows.length <= atFirst}, more, count));
  draw();
  return wanted => {
    filter.value = wanted;
    filterTools.hidden = false;
    draw();
    section.scrollIntoView();
    focusOn(filter);
  };
}

// The overview

function addCards() {
  const sources = report.files.filter(file => file.kind !== 'build');
  const passed = key => `${number(sources.filter(file => file[key]).length)} / ${number(sources.length)}`;
  const effort = report.work.reduce((sum, task) => sum + task.effort, 0);
  const card = (label, value, detail) =>
    element('div.card', {}, label, element('strong', {}, value), element('small', {}, detail));
  byId('cards').append(
    card('Coverage', percent(report.coverage), `of ${counted(report.coverage.total, 'use')}`),
    card('Errors', number(report.errors), `and ${counted(report.warnings, 'warning')}`),
    card('Effort', number(Math.round(effort)), `points in ${counted(report.work.length, 'task')}`),
    card('Parsed', report.parsing ? passed('parsed') : '–', report.parsing ? 'sources' : 'not tried'),
    card('Compiled', report.compiled_for.length ? passed('compiled') : '–',
         report.compiled_for.length ? 'sources' : 'not tried'));
  byId('total').append(bar(report.coverage), element('div.tools', {}, Object.keys(outcomes).map(key =>
    element('span', {}, element(`i.key.${key}`), `${outcomes[key]} ${number(report.coverage[key])}`))));
}

const explanation = finding => [
  element('p', {}, element('b', {}, 'Why: '), prose(finding.reason)),
  element('p', {}, element('b', {}, 'Fix: '), prose(finding.mend)),
];

const placesOf = task => [...task.findings.map(index => report.findings[index]), ...task.further_uses];

function taskDetails(task) {
  const findings = placesOf(task);
  const place = ({path, line}) => element('li', {}, fileLink(path, line, `${path}:${line}`));
  const details = element('details', {}, element('summary', {}, prose(task.message)));
  details.addEventListener('toggle', () =>
    details.append(...explanation(findings[0]), element('ul', {}, findings.map(place))), {once: true});
  return details;
}

function addOverview() {
  addCards();
  addTable(byId('work'), report.work, [
    {title: 'Effort', style: 'number', value: task => task.effort, cell: task => task.effort.toFixed(1)},
    {title: 'Finding', style: 'kind', value: task => task.id, cell: task => badge(tones[task.severity], task.id)},
    {title: 'Task', style: 'task', value: task => task.message, cell: taskDetails},
    countColumn('Places', task => placesOf(task).length),
    countColumn('Files', task => task.files),
  ], {text: task => [task.severity, task.id, task.message, ...task.libraries, ...placesOf(task).map(place => place.path)].join(' '),
      atFirst: 10, empty: 'There are no errors or warnings.'});

  const worstFirst = rows => rows.toSorted((a, b) => (b.errors ?? 0) - (a.errors ?? 0) ||
    b.coverage.left - a.coverage.left || b.coverage.total - a.coverage.total);
  const filterFiles = addTable(byId('files'), worstFirst(report.files), [
    {title: 'File', style: 'name', value: file => file.path,
     cell: file => [fileLink(file.path, 0, file.path), ' ', file.kind !== 'source' && badge('', file.kind)]},
    ...tallyColumns(['left']),
    countColumn('Edits', file => file.edits),
    countColumn('Errors', file => file.errors),
    countColumn('Warnings', file => file.warnings),
    {title: 'Parsed', value: file => file.parsed ?? 2, cell: file => check(file.parsed)},
    {title: 'Compiled', value: file => file.compiled ?? 2, cell: file => check(file.compiled)},
  ], {text: file => `./${file.path}`, atFirst: 25});
  addTable(byId('names'), worstFirst(report.names), [
    {title: 'CUDA', style: 'name', value: entry => entry.name,
     cell: ({library, name}) => usesLink(name, {library, name})},
    {title: 'HIP', style: 'name', value: entry => entry.becomes.join(', ')},
    {title: 'Library', value: entry => entry.library, cell: ({library}) => usesLink(library, {library})},
    ...tallyColumns(['left']),
  ], {text: entry => `${entry.library}: ${entry.name} ${entry.becomes.join(' ')}`});

  const allTallies = tallyColumns(Object.keys(outcomes));
  addTable(byId('libraries'), worstFirst(report.libraries), [
    {title: 'Library', style: 'name', value: library => library.name,
     cell: ({name}) => usesLink(name, {library: name})},
    ...allTallies,
  ], {text: library => library.name, atFirst: 25});
  addTable(byId('folders'), worstFirst(report.folders), [
    {title: 'Folder', style: 'name', value: folder => folder.path,
     cell: ({path}) => action(`${path}/`, () => filterFiles?.(path === '.' ? '' : `./${path}/`))},
    ...allTallies,
  ], {text: folder => folder.path, atFirst: 10});

  const costColumn = (title, key, unit = '') => ({
    title, style: 'number', value: kernel => kernel.amd[key],
    cell: kernel => [kernel.nvidia?.[key], kernel.amd[key]].map(value => value == null ? '–' : value + unit).join(' / '),
  });
  addTable(byId('kernels'), report.kernels, [
    {title: 'Kernel', style: 'name', value: kernel => kernel.name, cell: ({path, line, name}) => fileLink(path, line, name)},
    costColumn('Chips', 'chip'),
    {title: 'Block', style: 'number', value: kernel => kernel.block_threads ?? 0, cell: kernel => kernel.block_threads ?? '–'},
    costColumn('Registers', 'registers'),
    costColumn('Spilled', 'spilled_registers'),
    costColumn('Shared bytes', 'shared_bytes'),
    costColumn('Occupancy', 'occupancy', '%'),
  ], {text: kernel => `${kernel.name} ${kernel.path}`});
}

// The uses of a library or a name

const usesIn = file => (file.uses ?? []).map(([line, library, name, isLeft]) => ({path: file.path, line, library, name, isLeft}));
const heading = (title, ...rest) =>
  element('section.heading', {}, element('h2', {}, element('a', {href: '#'}, 'Overview'), ' / ', title), ...rest);
const notice = text => element('p.verdict.warn', {role: 'alert'}, text);

function usesView(library, name) {
  const uses = report.files.flatMap(usesIn).filter(use => use.library === library && (name ?? use.name) === use.name);
  const section = element('section.uses');
  addTable(section, uses.toSorted((a, b) => b.isLeft - a.isLeft), [
    {title: 'Place', style: 'name', value: use => use.path, cell: ({path, line}) => fileLink(path, line, `${path}:${line}`)},
    {title: 'Name', style: 'name', value: use => use.name},
    {title: 'Left', value: use => use.isLeft, cell: use => use.isLeft ? badge('bad', 'left') : ''},
  ], {text: use => `${use.path} ${use.name}`, atFirst: 100, empty: 'This report has no use of it.'});
  const files = new Set(uses.map(use => use.path));
  return element('div', {},
    heading(name ?? library, element('div.tools', {}, `${counted(uses.length, 'use')} in ${counted(files.size, 'file')}`)), section);
}

// One file, side by side

/** Rows of `[source, port]`, each a line `{number, parts}` or null where only the other side has one. */
function alignLines(pieces) {
  const rows = [];
  const newLine = number => ({number, parts: []});
  const open = [newLine(1), newLine(1)];
  const waiting = [[], []];
  const add = (side, text, edited) => text.split('\n').forEach((part, index) => {
    if (index > 0) {
      waiting[side].push(open[side]);
      open[side] = newLine(open[side].number + 1);
    }
    if (part !== '')
      open[side].parts.push({text: part.replace(/\r$/, ''), edited});
  });
  const pairUp = () => {
    for (let index = 0; index < Math.max(waiting[0].length, waiting[1].length); ++index)
      rows.push(waiting.map(lines => lines[index] ?? null));
    waiting.forEach(lines => lines.length = 0);
  };
  for (const piece of pieces) {
    const edited = Array.isArray(piece);
    // Both sides are level wherever both are at the start of a line.
    for (const line of edited ? [piece] : piece.split(/(?<=\n)/)) {
      open.forEach((_, side) => add(side, edited ? line[side] : line, edited));
      if (open.every(({parts}) => parts.length === 0))
        pairUp();
    }
  }
  open.forEach((line, side) => line.parts.length > 0 && waiting[side].push(line));
  pairUp();
  return rows;
}

const findingNote = finding => element(`div.verdict.note.${tones[finding.severity]}`, {},
  element('b', {}, `${finding.severity}: `), prose(finding.message), ' ', muted(`[${finding.id}]`), explanation(finding));

/** By line: why a use is left, where no finding on that line says it. */
function leftNotes(file, findings) {
  const tasks = new Map(report.work.flatMap(task =>
    task.further_uses.filter(use => use.path === file.path).map(use => [use.line, task])));
  const unexplained = usesIn(file).filter(use => use.isLeft && !findings.has(use.line));
  return new Map([...Map.groupBy(unexplained, use => use.line)].map(([line, uses]) => [line, () => {
    const cause = report.findings[tasks.get(line)?.findings[0]];
    return element('div.verdict.note', {}, element('b', {}, 'left: '),
      `${[...new Set(uses.map(use => use.name))].join(', ')} is not ported. `,
      cause ? [fileLink(cause.path, cause.line, cause.message), ...explanation(cause)] :
              'A comment allows its finding, or it is reported at another of its uses.');
  }]));
}

const isChanged = row => row.some(line => line === null || line.parts.some(part => part.edited));

/** The source's line at which each run of changed rows starts. */
function changedLines(rows) {
  const starts = rows.flatMap((row, index) => isChanged(row) && !(index > 0 && isChanged(rows[index - 1])) ? [index] : []);
  // Added lines have no number in the source, so a line beside them stands for them.
  const lineAt = index => rows[index][0] ?? rows[index - 1]?.[0] ?? rows.find(([source]) => source)?.[0];
  return [...new Set(starts.map(index => lineAt(index)?.number).filter(Boolean))];
}

/** Shows the rows with something to see, and folds the rest. Takes the findings that it shows out of `findings`. */
function sideBySide(file, rows, findings, targetLine, unfolded) {
  const leftLines = new Set(usesIn(file).filter(use => use.isLeft).map(use => use.line));
  const left = leftNotes(file, findings);
  const notes = rows.map(([source]) => left.has(source?.number) ? [left.get(source.number)] :
    (findings.get(source?.number) ?? []).map(finding => () => findingNote(finding)));
  rows.forEach(([source]) => findings.delete(source?.number));
  const notable = rows.map((row, index) => unfolded || isChanged(row) || notes[index].length > 0 ||
    leftLines.has(row[0].number) || row[0].number === targetLine);
  const visible = rows.map((_, index) =>
    notable.slice(Math.max(index - contextLines, 0), index + contextLines + 1).includes(true));
  const target = rows.findIndex(([source]) => source?.number === targetLine);

  const code = (line, tag) =>
    element('td', {}, (line?.parts ?? []).map(({text, edited}) => edited ? element(tag, {}, text) : text));
  function drawRow(index) {
    const [source, port] = rows[index];
    const classes = [isChanged(rows[index]) && 'changed', leftLines.has(source?.number) && 'left', index === target && 'target'];
    return [
      element(['tr', ...classes.filter(Boolean)].join('.'), {},
        element('td.line', {}, source ? fileLink(file.path, source.number, source.number) : ''), code(source, 'del'),
        element('td.line', {}, port?.number ?? ''), code(port, 'ins')),
      ...notes[index].map(note => element('tr.finding', {}, element('td'), element('td', {colSpan: 3}, note()))),
    ];
  }
  function fold(first, end) {
    const stop = Math.min(end, first + linesAtOnce);
    function open() {
      const opened = drawRange(first, stop, () => true);
      row.replaceWith(...opened, ...(stop < end ? [fold(stop, end)] : []));
      focusOn(opened[0]);
    }
    const row = element('tr.fold', {}, element('td', {colSpan: 4}, action(`⋯ ${counted(end - first, 'more line')}`, open)));
    return row;
  }
  function drawRange(first, end, isShown) {
    const drawn = [];
    for (let index = first; index < end;) {
      const start = index;
      while (index < end && !isShown(index, drawn.length))
        ++index;
      drawn.push(...(index > start ? [fold(start, index)] : drawRow(index++)));
    }
    return drawn;
  }
  // However long the file, only so many rows are made at once, and those around the target among them.
  const isShown = (index, drawn) => visible[index] && (drawn < linesAtOnce || Math.abs(index - target) < 50);
  return element('div.scroll', {}, element('table.code', {},
    element('colgroup', {}, element('col.line'), element('col'), element('col.line'), element('col')),
    element('thead', {}, element('tr', {}, element('th', {colSpan: 2}, 'CUDA'), element('th', {colSpan: 2}, 'HIP'))),
    element('tbody', {}, drawRange(0, rows.length, isShown))));
}

function fileView(file, targetLine, unfolded = false) {
  const own = report.findings.filter(finding => finding.path === file.path);
  const findings = Map.groupBy(own, finding => finding.line);
  const findingLines = [...findings.keys()].sort((a, b) => a - b);
  const rows = file.pieces ? alignLines(file.pieces) : [];
  const table = file.pieces ? sideBySide(file, rows, findings, targetLine, unfolded) : false;
  const lacksLine = targetLine !== 0 && !findingLines.includes(targetLine) && table && !table.querySelector('.target');
  const nothing = file.kind === 'source' ? 'This file has no use of CUDA, and is not changed.' : 'This file was not read.';

  // A step is not an entry of the history, and its button keeps the focus for the next one.
  const redraw = (label, line, unfolds, labelAfter = label) => action(label, () => {
    history.replaceState(history.state, '', '#' + new URLSearchParams({file: file.path, line}));
    current.view = fileView(file, line, unfolds);
    show(current.view);
    document.querySelector('.target')?.scrollIntoView({block: 'center'});
    focusOn([...current.view.querySelectorAll('.heading button')].find(button => button.textContent === labelAfter));
  });
  const steps = (noun, lines) => lines.length === 0 ? [] : [
    redraw(`Previous ${noun}`, lines.findLast(line => line < targetLine) ?? lines.at(-1), unfolded),
    redraw(`Next ${noun}`, lines.find(line => line > targetLine) ?? lines[0], unfolded)];
  const [folding, unfolding] = ['Fold unchanged lines', 'Show all lines'];
  return element('div', {},
    heading(file.path, element('div.tools', {},
      file.kind === 'source' && [meter(file.coverage), muted(`of ${counted(file.coverage.total, 'use')}`),
        element('span', {}, 'Parsed ', check(file.parsed)), element('span', {}, 'Compiled ', check(file.compiled))],
      element('span', {}, counted(file.edits, 'edit')), steps('change', changedLines(rows)),
      element('span', {}, counted(own.length, 'finding')), steps('finding', findingLines),
      table && redraw(unfolded ? folding : unfolding, targetLine, !unfolded, unfolded ? unfolding : folding))),
    lacksLine && notice('This file has no such line. The link may be for another version of it.'),
    [...findings.values()].flat().map(findingNote),
    table || element('section', {}, nothing));
}

// Going from view to view

/** For each entry of the history: its view, which is null for the overview, and where the reader left it. */
const visits = new Map();
let current = null;

function viewOf(address) {
  if (address.has('library'))
    return usesView(address.get('library'), address.get('name'));
  if (!address.has('file'))
    return null;
  const path = address.get('file');
  return filesByPath.has(path) ? fileView(filesByPath.get(path), Number(address.get('line'))) :
    element('div', {}, heading(path), notice('This report has no such file.'));
}

function show(view) {
  byId('overview').hidden = view !== null;
  byId('source').hidden = view === null;
  byId('source').replaceChildren(view ?? '');
  view?.style.setProperty('--heading-height', `${view.querySelector('.heading').offsetHeight}px`);
}

function route() {
  const isFirst = current === null;
  const earlier = visits.get(history.state);
  const overview = location.hash.length <= 1 && [...visits.values()].findLast(visit => visit.view === null);
  current = earlier ?? {...overview, view: viewOf(new URLSearchParams(location.hash.slice(1)))};
  if (!earlier) {
    history.replaceState(`${performance.timeOrigin} ${visits.size}`, '');
    visits.set(history.state, current);
  }
  const {view, scroll, focused} = current;
  show(view);
  const target = view ? view.querySelector('.target') : byId(location.hash.slice(1));
  scrollTo(0, scroll ?? 0);
  if (scroll === undefined)
    target?.scrollIntoView({block: view ? 'center' : 'start'});
  if (!isFirst)
    focusOn(focused?.isConnected ? focused : target ?? view?.querySelector('h2') ?? byId('overview'));
}

history.scrollRestoration = 'manual';
addEventListener('scroll', () => visits.get(history.state) === current && (current.scroll = scrollY));
// Before the link is followed, since the browser scrolls to a section at once.
addEventListener('click', event => Object.assign(current, {scroll: scrollY, focused: event.target.closest('a')}), true);
addEventListener('hashchange', route);
addOverview();
route();
