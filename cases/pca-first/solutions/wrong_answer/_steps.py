"""The steps of a right solution. Each program beside this file gets one of them wrong."""

import json
import sys

import numpy as np


def read_centred(dtype=np.float64):
    data = json.load(sys.stdin)
    train, test = np.array(data["train"], dtype), np.array(data["test"], dtype)
    return train - train.mean(axis=0), test - train.mean(axis=0)


def with_sign_rule(v):
    return v if v[np.argmax(np.abs(v))] > 0 else -v


def ratio_of(sigma):
    return sigma[0] ** 2 / np.sum(sigma**2)


def print_answer(v, ratio, proj):
    texts = [",".join(format(x, ".6f") for x in values) for values in (v, [ratio], proj)]
    print('{"component":[%s],"ratio":%s,"proj":[%s]}' % tuple(texts))
