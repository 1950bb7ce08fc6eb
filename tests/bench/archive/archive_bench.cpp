// The Pareto archive and the indicators on convex fronts. Arguments: objectives, then points.
#include <benchmark/benchmark.h>

#include <cmath>

#include "journeyman/random.hpp"
#include "pareto/hypervolume.hpp"
#include "pareto/indicators.hpp"
#include "pareto/pareto_archive.hpp"

namespace journeyman {
namespace {

// Random points on the lower side of a sphere around (1, ..., 1).
Points sphere(const benchmark::State& state, double radius, std::uint64_t seed) {
    jm::Random random(seed);
    Points points(state.range(0));
    std::vector<double> point(points.objectives());
    for (std::int64_t row = 0; row < state.range(1); ++row) {
        double norm = 0;
        for (double& value : point) {
            value = random.uniform();
            norm = std::hypot(norm, value);
        }
        for (double& value : point) {
            value = 1 - radius * value / norm;
        }
        points.add(point);
    }
    return points;
}

std::unique_ptr<ParetoArchive> filled(const Points& points, std::size_t cap = 0) {
    auto archive = ParetoArchive::create(points.objectives(), cap);
    std::vector<ParetoArchive::Id> removed;
    for (std::size_t row = 0; row < points.size(); ++row) {
        archive->insert(points[row], row, removed);
    }
    return archive;
}

// The queries lie just behind the front, in random order, so caches help little.
void admits(benchmark::State& state) {
    const auto archive = filled(sphere(state, 1, 1));
    const Points queries = sphere(state, 0.99, 2);
    while (state.KeepRunningBatch(state.range(1))) {
        for (std::int64_t row = 0; row < state.range(1); ++row) {
            benchmark::DoNotOptimize(archive->admits(queries[row]));
        }
    }
}

template <std::size_t cap>
void insert(benchmark::State& state) {
    const Points points = sphere(state, 1, 1);
    while (state.KeepRunningBatch(state.range(1))) {
        benchmark::DoNotOptimize(filled(points, cap));
    }
}

void volume(benchmark::State& state) {
    const Points points = sphere(state, 1, 1);
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(hypervolume(points, std::vector(points.objectives(), 1.0)));
    }
}

void distance(benchmark::State& state) {
    const Points reference = sphere(state, 1, 1);
    const Points front = sphere(state, 0.999, 2);
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(igd_plus(front, reference));
    }
}

BENCHMARK(admits)->ArgsProduct({{2, 3, 5}, {1000, 100'000}});
BENCHMARK(insert<0>)->ArgsProduct({{2, 3, 5}, {100'000}});
BENCHMARK(insert<1000>)->ArgsProduct({{2, 3}, {100'000}});
BENCHMARK(volume)->ArgsProduct({{2, 3}, {100'000}})->Args({4, 2000})->Args({6, 200});
BENCHMARK(distance)->ArgsProduct({{2, 3}, {100'000}});

}  // namespace
}  // namespace journeyman
