// The steps of a right solution by power iteration. Each program beside this file gets one of them wrong.
#pragma once
#include <cmath>
#include <cstdio>
#include <vector>

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

struct Input {
    int n, d, k;
    Matrix x, z;  // As given, and centred.
};

inline Input read_input() {
    Input in;
    scanf("%d %d %d", &in.n, &in.d, &in.k);
    in.x.assign(in.n, Vector(in.d));
    Vector sums(in.d);
    for (Vector &row : in.x)
        for (int j = 0; j < in.d; j++) {
            scanf("%lf", &row[j]);
            sums[j] += row[j];
        }
    in.z = in.x;
    for (Vector &row : in.z)
        for (int j = 0; j < in.d; j++) row[j] -= sums[j] / in.n;
    return in;
}

inline double inner(const Vector &a, const Vector &b) {
    double sum = 0;
    for (size_t j = a.size(); j--;) sum += a[j] * b[j];
    return sum;
}

// The dot products of one row with each of several.
inline Vector inners(const Vector &row, const Matrix &others) {
    Vector products(others.size());
    for (size_t i = 0; i < others.size(); i++) products[i] = inner(row, others[i]);
    return products;
}

inline Matrix covariance(const Input &in, double divisor) {
    Matrix c(in.d, Vector(in.d));
    for (int p = 0; p < in.d; p++)
        for (int q = 0; q < in.d; q++) {
            for (const Vector &row : in.z) c[p][q] += row[p] * row[q];
            c[p][q] /= divisor;
        }
    return c;
}

inline double leading_entry(const Vector &v) {
    double leader = 0;
    for (double entry : v)
        if (fabs(entry) > fabs(leader)) leader = entry;
    return leader;
}

inline Vector divided(Vector v, double divisor) {
    for (double &entry : v) entry /= divisor;
    return v;
}

struct Iteration {
    double tolerance = 1e-14;
    bool starts_from_ones = false;
    bool deflates = true;
};

inline Vector top_eigenvector(const Matrix &c, Iteration how) {
    Vector v(c.size());
    for (size_t j = 0; j < v.size(); j++) v[j] = how.starts_from_ones ? 1 : cos(j + 0.5);
    for (int step = 0; step < 100000; step++) {
        Vector next = inners(v, c);
        next = divided(next, copysign(sqrt(inner(next, next)), leading_entry(next)));
        double change = 0;
        for (size_t j = 0; j < v.size(); j++) change = fmax(change, fabs(next[j] - v[j]));
        v = next;
        if (change < how.tolerance) break;
    }
    return v;
}

struct Answer {
    Vector eigenvalues;
    double trace = 0;
    Matrix components, projections;
};

inline Matrix project(const Matrix &rows, const Matrix &components) {
    Matrix projections;
    for (const Vector &row : rows) projections.push_back(inners(row, components));
    return projections;
}

inline Answer decompose(const Input &in, Matrix c, Iteration how = {}) {
    Answer answer;
    for (int j = 0; j < in.d; j++) answer.trace += c[j][j];
    for (int rank = 0; rank < in.k; rank++) {
        Vector v = top_eigenvector(c, how);
        double eigenvalue = inner(v, inners(v, c));
        answer.eigenvalues.push_back(eigenvalue);
        answer.components.push_back(v);
        for (int p = 0; how.deflates && p < in.d; p++)
            for (int q = 0; q < in.d; q++) c[p][q] -= eigenvalue * v[p] * v[q];
    }
    answer.projections = project(in.z, answer.components);
    return answer;
}

inline Answer solve(const Input &in, Iteration how = {}) { return decompose(in, covariance(in, in.n - 1), how); }

inline void print_answer(const Answer &answer, const char *format = "%.6f") {
    Matrix head = {answer.eigenvalues, divided(answer.eigenvalues, answer.trace)};
    for (const Matrix &block : {head, answer.components, answer.projections})
        for (const Vector &line : block)
            for (size_t j = 0; j < line.size(); j++) {
                printf(format, line[j]);
                putchar(j + 1 < line.size() ? ' ' : '\n');
            }
}
