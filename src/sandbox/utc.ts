/** Makes UTC this worker's local time. Both engines ask the worker's `Date` for the zone. */
export function useUtc(): void {
  const methods = Date.prototype as unknown as Record<string, unknown>;
  for (const part of ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds', 'Milliseconds']) {
    methods[`get${part}`] = methods[`getUTC${part}`];
    if (part !== 'Day') methods[`set${part}`] = methods[`setUTC${part}`];
  }
  Date.prototype.getTimezoneOffset = () => 0;
  globalThis.Date = new Proxy(Date, {
    construct(RealDate, values: Parameters<typeof Date.UTC>) {
      return values.length > 1
        ? new RealDate(RealDate.UTC(...values))
        : (Reflect.construct(RealDate, values) as Date);
    },
  });
}
