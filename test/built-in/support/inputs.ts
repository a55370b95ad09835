export const pca = (train: string, test = '[[0,0],[1,0]]') => `{"train":${train},"test":${test}}\n`;

/** A slash ends a line. */
export const lines = (text: string) => `${text.replaceAll(' / ', '\n')}\n`;
