#include "evolution/weights.hpp"

#include <algorithm>
#include <functional>

namespace evolution {
namespace {

// Appends every way of sharing `left` among the first `open` entries.
void share_out(Vector shares, std::size_t open, std::size_t left, std::vector<Vector>& all) {
    for (std::size_t share = open == 1 ? left : 0; share <= left; ++share) {
        shares[open - 1] = static_cast<double>(share);
        if (open == 1) {
            all.push_back(shares);
        } else {
            share_out(shares, open - 1, left - share, all);
        }
    }
}

// Farthest-first traversal: each vector is the farthest from all before it.
void spread(std::vector<Vector>& vectors) {
    std::vector<double> clearance(vectors.size(), jm::infinity);
    for (std::size_t next = 1; next < vectors.size(); ++next) {
        std::size_t farthest = next;
        for (std::size_t other = next; other < vectors.size(); ++other) {
            clearance[other] =
                std::min(clearance[other], squared_distance(vectors[other], vectors[next - 1]));
            farthest = clearance[other] > clearance[farthest] ? other : farthest;
        }
        std::swap(vectors[next], vectors[farthest]);
        std::swap(clearance[next], clearance[farthest]);
    }
}

}  // namespace

double squared_distance(const Vector& a, const Vector& b) {
    double sum = 0;
    for (std::size_t k = 0; k < a.size(); ++k) {
        sum += (a[k] - b[k]) * (a[k] - b[k]);
    }
    return sum;
}

std::vector<Vector> lattice(std::size_t objectives, std::size_t count) {
    std::size_t divisions = 1;
    for (std::size_t size = objectives; size < count; ++divisions) {
        size = size * (divisions + objectives) / (divisions + 1);
    }
    std::vector<Vector> vectors;
    share_out({}, objectives, divisions, vectors);
    spread(vectors);
    for (Vector& vector : vectors) {
        for (double& weight : vector) {
            weight /= static_cast<double>(divisions);
        }
    }
    return vectors;
}

// The gaps between sorted uniform cuts.
Vector random_weights(std::size_t objectives, jm::Random& random) {
    std::vector<double> cuts(objectives + 1, 0);
    cuts.back() = 1;
    std::generate(cuts.begin() + 1, cuts.end() - 1, [&] { return random.uniform(); });
    std::ranges::sort(cuts);
    Vector weights{};
    std::transform(cuts.begin() + 1, cuts.end(), cuts.begin(), weights.begin(), std::minus());
    return weights;
}

std::vector<Vector> scattered(std::size_t objectives, std::size_t count, jm::Random& random) {
    std::vector<Vector> vectors = lattice(objectives, objectives);
    while (vectors.size() < count) {
        vectors.push_back(random_weights(objectives, random));
    }
    vectors.resize(count);
    return vectors;
}

}  // namespace evolution
