const round = (value) => Number(value.toPrecision(value < 100 ? 2 : 3)).toLocaleString('en-US');

/** Prints what the benchmarks reported as one Markdown table. A missed target is marked, and fails nothing. */
export default class FiguresTable {
  #figures = [];

  onTestEnd(_test, { annotations }) {
    const reported = annotations.filter(({ type }) => type === 'figure');
    this.#figures.push(...reported.map(({ description }) => JSON.parse(description)));
  }

  onEnd() {
    console.log('\n| Work | Measured | Baseline | Ratio | Target |\n|---|---|---|---|---|');
    for (const { work, value, baseline, baselineValue, unit, target } of this.#figures) {
      const ratio = value / baselineValue;
      const verdict = target === undefined ? '' : `${target}${ratio > target ? ', missed' : ''}`;
      console.log(
        `| ${work} | ${round(value)} ${unit} | ${baseline}, ${round(baselineValue)} ${unit} | ${round(ratio)} | ${verdict} |`,
      );
    }
  }
}
