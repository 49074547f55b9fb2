/** A count with its noun: "1 bot", "2 bots". Give `many` where adding an "s" is wrong. */
export const plural = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;
