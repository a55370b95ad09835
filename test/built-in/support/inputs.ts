export const pca = (train: string, test = '[[0,0],[1,0]]') => `{"train":${train},"test":${test}}\n`;

/** Each slash in the text stands for a newline. */
export const lines = (text: string) => `${text.replaceAll(' / ', '\n')}\n`;
