#include "representations/integers.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace representations {
namespace {

// Binary variables have only the first three.
enum IntegerMove {
    reassign_one,
    exchange_two,
    change_three,
    step_one,
    transfer_between,
    extrapolation,
    integer_moves
};

// A variant's lowest bit says whether its variable is a promising one. The rest is one of these.
enum SecondSource { any_variable, promising_variable, near_variable };
enum StepSource { any_size, own_size, promising_step };
constexpr std::array integer_variants{2, 6, 6, 6, 6, 2};

constexpr std::size_t kept_changes = 256;
constexpr std::size_t kept_solutions = 16;
// Up to so many values are all tried.
constexpr std::int64_t few_values = 12;

// The variants of each neighbourhood that suits the bounds.
std::vector<int> variants_for(const Problem& problem) {
    const std::int64_t widest =
        std::transform_reduce(problem.upper.begin(), problem.upper.end(), problem.lower.begin(),
                              std::int64_t{0}, std::ranges::max, std::minus());
    const int count = widest < 2 ? step_one : widest < few_values ? extrapolation : integer_moves;
    return {integer_variants.begin(), integer_variants.begin() + count};
}

// In [0, count).
std::int64_t draw_below(jm::Random& random, std::int64_t count) {
    return static_cast<std::int64_t>(random.next() % static_cast<std::uint64_t>(count));
}

// Keeps the latest `most` of a stream, of which `count` have passed.
template <class Item>
void keep_latest(std::vector<Item>& kept, std::size_t most, std::size_t count, const Item& item) {
    kept.resize(std::min(most, count + 1));
    kept[count % most] = item;
}

}  // namespace

Integers::Integers(const ScaledProblem& problem, jm::Host host, std::uint64_t seed)
    : Heuristics(problem, host, seed, variants_for(problem)), step_sizes_(problem.size()) {
    for (std::size_t variable = 0; variable < problem.size(); ++variable) {
        step_sizes_[variable] = 1 + (problem.upper[variable] - problem.lower[variable]) / 8;
        if (problem.lower[variable] < problem.upper[variable]) {
            free_.push_back(static_cast<std::int64_t>(variable));
        }
    }
}

jm::Heuristics<Integers, Solution> Integers::heuristics_for(const Problem& problem) {
    const auto ruining = [](bool contiguous) {
        return [=](Integers& self, jm::Move& move, Solution& solution) {
            self.ruin_and_repair(move, solution, contiguous);
        };
    };
    constexpr std::uint32_t both = JM_USES_INTENSITY | JM_USES_DEPTH;
    return declare<Integers>(
        problem,
        {{"ruin_random", JM_RUIN_RECREATE, both, ruining(false)},
         {"ruin_segment", JM_RUIN_RECREATE, both, ruining(true)},
         {"uniform_crossover", JM_CROSSOVER, &Integers::cross_uniformly},
         {"two_point_crossover", JM_CROSSOVER, &Integers::cross_at_two_points},
         {"coordinate_search", JM_LOCAL_SEARCH, JM_USES_DEPTH, &Integers::coordinate_search}});
}

Items Integers::any_items(const Problem& problem, jm::Random& random) {
    Items items(problem.size());
    std::ranges::transform(
        problem.lower, problem.upper, items.begin(),
        [&](auto lower, auto upper) { return lower + draw_below(random, upper - lower + 1); });
    return items;
}

double Integers::distance(const Solution& a, const Solution& b) const {
    const int differing = std::inner_product(a.items.begin(), a.items.end(), b.items.begin(), 0,
                                             std::plus(), std::not_equal_to());
    return static_cast<double>(differing) / problem_.size();
}

void Integers::move_randomly(Items& items, int neighbourhood, int variant) {
    if (free_.empty()) {
        return;
    }
    const bool promising = variant % 2 == 1;
    const int source = variant / 2;
    const std::int64_t first =
        focus_.empty() ? draw_variable(promising) : focus_[random_.below(focus_.size())];
    if (neighbourhood == reassign_one) {
        reassign(items, first);
    } else if (neighbourhood == step_one) {
        take_step(items, first, draw_step(first, source));
    } else if (neighbourhood == transfer_between) {
        const std::int64_t step = take_step(items, first, draw_step(first, source));
        const std::int64_t second = draw_variable(promising);
        change(items, second, items[second] - (second == first ? 0 : step));
    } else if (neighbourhood == extrapolation) {
        extrapolate(items, variant);
    } else {
        const std::int64_t second = draw_second(items, first, source);
        const std::int64_t value = items[first];
        change(items, first, items[second]);
        change(items, second, value);
        if (neighbourhood == change_three) {
            // With more than two values, this can be an ejection chain.
            const bool ejects =
                problem_.upper[second] - problem_.lower[second] > 1 && random_.chance(0.5);
            reassign(items, ejects ? second : draw_variable(promising));
        }
    }
}

void Integers::learn(bool promising) {
    if (promising) {
        for (const Change& made : changes_) {
            keep_latest(promising_, kept_changes, promising_count_++, made);
            step_sizes_[made.variable] = std::abs(made.step);
        }
        const std::size_t interval = 1 + free_.size() / 2;
        if (const std::size_t count = history_count_++; count % interval == 0) {
            keep_latest(history_, kept_solutions, count / interval, trial_.items);
        }
    }
    changes_.clear();
}

std::int64_t Integers::draw_variable(bool promising) {
    return promising && !promising_.empty() ? promising_[random_.below(promising_.size())].variable
                                            : free_[random_.below(free_.size())];
}

std::int64_t Integers::draw_second(const Items& items, std::int64_t first, int source) {
    const auto size = std::ssize(items);
    std::int64_t second = first;
    for (int attempt = 0; attempt < 32 && items[second] == items[first]; ++attempt) {
        second =
            source == near_variable
                ? (first + size + (random_.chance(0.5) ? 1 : -1) * draw_length(1 + size / 8)) % size
                : draw_variable(source == promising_variable);
    }
    return second;
}

std::int64_t Integers::draw_step(std::int64_t variable, int source) {
    const std::int64_t range = problem_.upper[variable] - problem_.lower[variable];
    std::int64_t size = 0;
    if (source == own_size) {
        size = std::llround(static_cast<double>(step_sizes_[variable]) *
                            std::exp2(random_.uniform(-2, 1.5)));
    } else if (source == promising_step && !promising_.empty()) {
        size = std::abs(promising_[random_.below(promising_.size())].step);
    } else {
        size = draw_length(range);
    }
    return (random_.chance(0.5) ? 1 : -1) * std::clamp<std::int64_t>(size, 1, range);
}

void Integers::change(Items& items, std::int64_t variable, std::int64_t value) {
    value = std::clamp(value, problem_.lower[variable], problem_.upper[variable]);
    if (value != items[variable]) {
        changes_.push_back({variable, value - std::exchange(items[variable], value)});
    }
}

void Integers::reassign(Items& items, std::int64_t variable) {
    const std::int64_t lower = problem_.lower[variable];
    const std::int64_t drawn = lower + draw_below(random_, problem_.upper[variable] - lower);
    change(items, variable, drawn < items[variable] ? drawn : drawn + 1);
}

std::int64_t Integers::take_step(Items& items, std::int64_t variable, std::int64_t step) {
    const std::int64_t from = items[variable];
    const bool blocked = from == (step > 0 ? problem_.upper : problem_.lower)[variable];
    change(items, variable, blocked ? from - step : from + step);
    return items[variable] - from;
}

// Adds a multiple of the difference between two recent solutions, as in differential evolution; or
// between this one and a recent one, as in pattern search. Either can follow a narrow valley.
void Integers::extrapolate(Items& items, int variant) {
    if (history_.empty()) {
        return;
    }
    const Items& from = history_[random_.below(history_.size())];
    const Items& to = variant == 0 ? items : history_[random_.below(history_.size())];
    const double factor = std::exp2(random_.uniform(-4, 1));
    for (const std::int64_t variable : free_) {
        const auto step = std::llround(factor * static_cast<double>(to[variable] - from[variable]));
        items[variable] = std::clamp<std::int64_t>(items[variable] + step, problem_.lower[variable],
                                                   problem_.upper[variable]);
    }
}

// Tries every value if there are few, and otherwise fits parabolas through three.
void Integers::optimise_variable(jm::Move& move, Solution& solution, std::int64_t variable,
                                 int rounds) {
    const std::int64_t lower = problem_.lower[variable];
    const std::int64_t upper = problem_.upper[variable];
    trial_ = solution;
    const auto cost_of_trial = [&] {
        const auto [violation, cost] = rank(move, trial_);
        return cost + problem_.prohibitive_price() * violation;
    };
    const auto try_value = [&](std::int64_t value) {
        trial_.items[variable] = std::clamp(value, lower, upper);
        if (trial_.items[variable] == solution.items[variable] || host_.expired()) {
            trial_.value = solution.value;
        } else if (evaluate(move, trial_); rank(move, trial_) <= rank(move, solution)) {
            solution.items[variable] = trial_.items[variable];
            solution.value = trial_.value;
        }
        return cost_of_trial();
    };
    if (upper - lower < few_values) {
        const std::int64_t count = upper - lower + 1;
        const std::int64_t offset = solution.items[variable] - lower;
        for (std::int64_t ahead = 1; ahead < count; ++ahead) {
            try_value(lower + (offset + ahead) % count);
        }
        return;
    }
    for (std::int64_t step = std::abs(draw_step(variable, random_.below(2)));
         rounds > 0 && step > 0; --rounds) {
        const std::int64_t centre = solution.items[variable];
        const double middle = try_value(centre);
        const double left = try_value(centre - step);
        const double right = try_value(centre + step);
        if (const double curvature = left + right - 2 * middle; curvature > 0) {
            const double offset = std::clamp((left - right) / (2 * curvature), -4.0, 4.0);
            try_value(centre + std::llround(offset * static_cast<double>(step)));
        }
        const std::int64_t moved = std::abs(solution.items[variable] - centre);
        step = moved >= step ? std::min(2 * step, upper - lower) : std::max(moved / 2, step / 8);
    }
}

void Integers::coordinate_search(jm::Move& move, Solution& solution) {
    for (int left = count_between(1, 32, move.depth());
         left > 0 && !free_.empty() && !host_.expired(); --left) {
        optimise_variable(move, solution, draw_variable(false), 2);
    }
}

// The function values only whole solutions, so the ruin gives variables other values.
void Integers::ruin_and_repair(jm::Move& move, Solution& solution, bool contiguous) {
    if (free_.empty()) {
        return;
    }
    const std::size_t count =
        std::min<std::size_t>(free_.size(), count_between(contiguous ? 2 : 1, 8, move.intensity()));
    const std::size_t first = random_.below(free_.size() - count + 1);
    for (std::size_t freed = 0; freed < count; ++freed) {
        focus_.push_back(contiguous ? free_[first + freed] : draw_variable(freed % 2 == 1));
        reassign(solution.items, focus_.back());
    }
    changes_.clear();
    evaluate(move, solution);
    random_.shuffle(focus_);
    for (const std::int64_t variable : focus_) {
        // A binary variable would only return to its value.
        if (problem_.upper[variable] - problem_.lower[variable] > 1) {
            optimise_variable(move, solution, variable, 4);
        }
    }
    climb(move, solution, static_cast<int>(count) * count_between(1, 32, move.depth()));
    focus_.clear();
}

void Integers::cross_uniformly(jm::Move& move, Solution& solution, const Solution& mate) {
    for (const std::int64_t variable : free_) {
        if (solution.items[variable] != mate.items[variable] && random_.chance(0.5)) {
            solution.items[variable] = mate.items[variable];
        }
    }
    evaluate(move, solution);
}

void Integers::cross_at_two_points(jm::Move& move, Solution& solution, const Solution& mate) {
    const auto [first, last] =
        std::minmax({random_.below(problem_.size()), random_.below(problem_.size())});
    std::copy(mate.items.begin() + first, mate.items.begin() + last + 1,
              solution.items.begin() + first);
    evaluate(move, solution);
}

}  // namespace representations
