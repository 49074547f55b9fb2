/** How many values pass `holds`, in a list where those that pass come first. Takes logarithmic time. */
export function countWhile<T>(values: T[], holds: (value: T) => boolean): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(values[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}
