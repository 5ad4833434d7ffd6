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
  const more = element('button', {onclick() { shown += 200; draw(); }}, 'Show more');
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

  const filterTools = element('div.tools', {hidden: rows.length <= 5}, filter);
  const table = element('table', {}, element('thead', {}, element('tr', {}, headings)), body);
  section.append(filterTools, element('div.scroll', {}, table),
                 element('div.tools', {hidden: rows.length <= atFirst}, more, count));
  draw();
  return wanted => {
    filter.value = wanted;
    filterTools.hidden = false;
    draw();
    section.scrollIntoView();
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
  element('p', {}, element('b', {}, 'Why: '), finding.reason),
  element('p', {}, element('b', {}, 'Mend: '), finding.mend),
];

function taskDetails(task) {
  const findings = task.findings.map(index => report.findings[index]);
  const place = ({path, line}) => element('li', {}, fileLink(path, line, `${path}:${line}`));
  const details = element('details', {}, element('summary', {}, task.message));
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
    countColumn('Places', task => task.findings.length),
    countColumn('Files', task => task.files),
  ], {text: task => `${task.severity} ${task.id} ${task.message}`, atFirst: 10, empty: 'There are no errors or warnings.'});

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
  const filterNames = addTable(byId('names'), worstFirst(report.names), [
    {title: 'CUDA', style: 'name', value: entry => entry.name},
    {title: 'HIP', style: 'name', value: entry => entry.becomes.join(', ')},
    {title: 'Library', value: entry => entry.library},
    ...tallyColumns(['left']),
  ], {text: entry => `${entry.library}: ${entry.name} ${entry.becomes.join(' ')}`});

  const allTallies = tallyColumns(Object.keys(outcomes));
  addTable(byId('libraries'), worstFirst(report.libraries), [
    {title: 'Library', style: 'name', value: library => library.name,
     cell: library => action(library.name, () => filterNames(`${library.name}: `))},
    ...allTallies,
  ], {text: library => library.name, atFirst: 25});
  addTable(byId('folders'), worstFirst(report.folders), [
    {title: 'Folder', style: 'name', value: folder => folder.path,
     cell: ({path}) => action(`${path}/`, () => filterFiles?.(path === '.' ? '' : `./${path}/`))},
    ...allTallies,
  ], {text: folder => folder.path, atFirst: 10});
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
  element('b', {}, `${finding.severity}: `), finding.message, ' ', muted(`[${finding.id}]`), explanation(finding));

/** Shows the rows with something to see, and folds the rest. Takes the findings that it shows out of `findings`. */
function sideBySide(file, findings, targetLine, unfolded) {
  const rows = alignLines(file.pieces);
  const leftLines = new Set(file.left_lines);
  const notes = rows.map(([source]) => findings.get(source?.number) ?? []);
  rows.forEach(([source]) => findings.delete(source?.number));
  const isChanged = row => row.some(line => line === null || line.parts.some(part => part.edited));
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
      ...notes[index].map(finding =>
        element('tr.finding', {}, element('td'), element('td', {colSpan: 3}, findingNote(finding)))),
    ];
  }
  function fold(first, end) {
    const stop = Math.min(end, first + linesAtOnce);
    const open = () => row.replaceWith(...drawRange(first, stop, () => true), ...(stop < end ? [fold(stop, end)] : []));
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

function showFile(file, targetLine, unfolded = false) {
  const own = report.findings.filter(finding => finding.path === file.path);
  const findings = Map.groupBy(own, finding => finding.line);
  const lines = [...findings.keys()].sort((a, b) => a - b);
  const next = lines.find(line => line > targetLine) ?? lines[0];
  const table = file.pieces ? sideBySide(file, findings, targetLine, unfolded) : false;
  const nothing = file.kind === 'source' ? 'This file has no use of CUDA, and is not changed.' : 'This file was not read.';
  byId('source').replaceChildren(element('div', {},
    element('section.heading', {},
      element('h2', {}, element('a', {href: '#'}, 'Overview'), ' / ', file.path),
      element('div.tools', {},
        file.kind === 'source' && [meter(file.coverage), muted(`of ${counted(file.coverage.total, 'use')}`),
          element('span', {}, 'Parsed ', check(file.parsed)), element('span', {}, 'Compiled ', check(file.compiled))],
        element('span', {}, counted(file.edits, 'edit')),
        element('span', {}, counted(own.length, 'finding')),
        own.length > 0 && fileLink(file.path, next, 'Next finding'),
        table && action(unfolded ? 'Fold unchanged lines' : 'Show all lines', () => showFile(file, targetLine, !unfolded)))),
    [...findings.values()].flat().map(findingNote),
    table || element('section', {}, nothing)));
}

let overviewScroll = 0;

function route() {
  const address = new URLSearchParams(location.hash.slice(1));
  const file = filesByPath.get(address.get('file'));
  if (!byId('overview').hidden)
    overviewScroll = scrollY;
  byId('overview').hidden = Boolean(file);
  byId('source').hidden = !file;
  if (file)
    showFile(file, Number(address.get('line')));
  scrollTo(0, file ? 0 : overviewScroll);
  if (file)
    document.querySelector('.target')?.scrollIntoView({block: 'center'});
  else
    byId(location.hash.slice(1))?.scrollIntoView();
}

addOverview();
addEventListener('hashchange', route);
route();
