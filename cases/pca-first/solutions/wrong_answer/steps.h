// The steps of a right solution. Each program beside this file gets one of them wrong.
#pragma once
#include <cmath>
#include <cstdio>
#include <vector>

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

// Reads the next list of lists: first the training rows, then the test rows.
inline Matrix read_rows() {
    Matrix rows;
    for (int depth = 0, next; (next = getchar()) != EOF;) {
        if (next == '[' && ++depth == 2) rows.emplace_back();
        if (next == ']' && --depth == 0) break;
        double value;
        if (depth == 2 && scanf("%lf", &value) == 1) rows.back().push_back(value);
    }
    return rows;
}

inline double dot(const Vector &a, const Vector &b) {
    double sum = 0;
    for (size_t i = 0; i < a.size(); i++) sum += a[i] * b[i];
    return sum;
}

inline Vector scaled(Vector v, double factor) {
    for (double &x : v) x *= factor;
    return v;
}

inline Vector unit(const Vector &v) { return scaled(v, 1 / sqrt(dot(v, v))); }

inline Vector times(const Matrix &rows, const Vector &v) {
    Vector product;
    for (const Vector &row : rows) product.push_back(dot(row, v));
    return product;
}

inline Vector mean_of(const Matrix &rows) {
    Vector mean(rows[0].size());
    for (size_t j = 0; j < mean.size(); j++) {
        for (const Vector &row : rows) mean[j] += row[j];
        mean[j] /= rows.size();
    }
    return mean;
}

inline Matrix minus(Matrix rows, const Vector &mean) {
    for (Vector &row : rows)
        for (size_t j = 0; j < row.size(); j++) row[j] -= mean[j];
    return rows;
}

// The transpose of z, times z.
inline Matrix scatter(const Matrix &z) {
    Matrix s(z[0].size(), Vector(z[0].size()));
    for (const Vector &row : z)
        for (size_t p = 0; p < s.size(); p++)
            for (size_t q = 0; q < s.size(); q++) s[p][q] += row[p] * row[q];
    return s;
}

inline double trace(const Matrix &s) {
    double sum = 0;
    for (size_t j = 0; j < s.size(); j++) sum += s[j][j];
    return sum;
}

inline double largest_magnitude(const Vector &v) {
    double largest = 0;
    for (double x : v) largest = fmax(largest, fabs(x));
    return largest;
}

inline Vector with_sign_rule(const Vector &v) {
    for (double x : v)
        if (fabs(x) >= largest_magnitude(v) - 1e-9) return scaled(v, x < 0 ? -1 : 1);
    return v;
}

// Repeated squaring leaves only multiples of the top eigenvector in the rows.
inline Vector component(Matrix s) {
    for (int round = 0; round < 24; round++) {
        double size = trace(s);
        for (Vector &row : s) row = scaled(row, 1 / size);
        s = scatter(s);
    }
    Vector longest = s[0];
    for (const Vector &row : s)
        if (dot(row, row) > dot(longest, longest)) longest = row;
    return with_sign_rule(unit(longest));
}

inline Vector power_iteration(const Matrix &s, Vector v, int steps) {
    while (steps--) v = unit(times(s, v));
    return with_sign_rule(v);
}

// No case's component is at right angles to this.
inline Vector uneven_start(size_t columns) {
    Vector v;
    while (v.size() < columns) v.push_back(sin(v.size() + 1.0));
    return v;
}

inline double eigenvalue(const Matrix &s, const Vector &v) { return dot(v, times(s, v)); }

inline double ratio(const Matrix &s, const Vector &v) { return eigenvalue(s, v) / trace(s); }

inline void print_answer(const Vector &v, double ratio, const Vector &proj) {
    printf("{\"component\":[");
    for (size_t j = 0; j < v.size(); j++) printf(j ? ",%.6f" : "%.6f", v[j]);
    printf("],\"ratio\":%.6f,\"proj\":[", ratio);
    for (size_t i = 0; i < proj.size(); i++) printf(i ? ",%.6f" : "%.6f", proj[i]);
    puts("]}");
}

// The training rows and the test rows less the training mean, and the scatter matrix of the former.
struct Centred {
    Matrix z, test, s;
    Centred(const Matrix &train, const Matrix &test_rows, const Vector &mean)
        : z(minus(train, mean)), test(minus(test_rows, mean)), s(scatter(z)) {}
    void print_with(const Vector &v) const { print_answer(v, ratio(s, v), times(test, v)); }
};

inline Centred read_centred() {
    Matrix train = read_rows(), test = read_rows();
    return Centred(train, test, mean_of(train));
}
