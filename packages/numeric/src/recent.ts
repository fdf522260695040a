/** Gives the result that was made for an equal key, which is JSON data, if it is among the `most` that were last asked for. */
export function recentResults<Result>(most: number): (key: unknown, make: () => Result) => Result {
  const results = new Map<string, Result>();
  return (key, make) => {
    const name = JSON.stringify(key);
    const result = results.get(name) ?? make();
    results.delete(name);
    results.set(name, result);
    if (results.size > most) results.delete([...results.keys()][0]);
    return result;
  };
}
