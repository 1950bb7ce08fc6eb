#include "representations/evaluator.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "journeyman/reader.hpp"

namespace representations {
namespace {

constexpr std::size_t cache_entries = 1 << 14;

// The terms are independent, so the processor overlaps them. It is never 0, as empty entries are.
std::uint64_t hash_of(const Items& items) {
    std::uint64_t sum = 0;
    std::uint64_t salt = 0;
    for (const std::int64_t item : items) {
        std::uint64_t bits = static_cast<std::uint64_t>(item) + (salt += 0x9e3779b97f4a7c15U);
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
        sum += bits ^ (bits >> 31);
    }
    return std::max<std::uint64_t>(sum, 1);
}

[[noreturn]] void refuse_value(std::string_view function, double value, const Items& items) {
    throw jm::BadInput(fmt::format("the {} is {} for {}", function, value, abridged(items, 20)));
}

// So bad that no search keeps it.
jm::Value declined() {
    jm::Value value;
    value.violation = 1e100;
    return value;
}

void check_shape(const Problem& problem) {
    if (problem.size() < 1 || problem.size() > most_items ||
        problem.upper.size() != problem.size()) {
        throw jm::BadInput(
            fmt::format("a solution has from 1 to {} items, with two bounds each", most_items));
    }
    if (problem.objectives.empty() || problem.objectives.size() > jm::max_objectives) {
        throw jm::BadInput(fmt::format("there are from 1 to {} objectives", jm::max_objectives));
    }
    for (std::size_t place = 0; place < problem.size(); ++place) {
        const std::int64_t lower = problem.lower[place];
        const std::int64_t upper = problem.upper[place];
        if (lower > upper || lower < -largest_bound || upper > largest_bound) {
            throw jm::BadInput(fmt::format(
                "the bounds at index {} are {} and {}; they must be in order, and within 10^15",
                place, lower, upper));
        }
    }
}

}  // namespace

std::string abridged(const Items& items, std::size_t most) {
    const auto end = items.begin() + std::min(items.size(), most);
    return fmt::format("[{}{}]", fmt::join(items.begin(), end, ", "),
                       end < items.end() ? ", ..." : "");
}

ScaledProblem::ScaledProblem(Problem problem,
                             const std::function<Items(const Problem&, jm::Random&)>& draw)
    : Problem(std::move(problem)) {
    check_shape(*this);
    jm::Random random(0);
    for (int sample = 0; sample < 8 && magnitude == 0; ++sample) {
        const Items items = draw(*this, random);
        const std::optional<jm::Value> value = value_of(items);
        const std::optional<jm::Value> again = sample == 0 && value ? value_of(items) : value;
        for (std::size_t k = 0; k < objectives.size() && value && again; ++k) {
            if (std::abs(value->objectives[k] - again->objectives[k]) >
                1e-9 * std::abs(value->objectives[k])) {
                throw jm::BadInput(fmt::format(
                    "the objective gave {} and then {} for one solution; if it draws random "
                    "numbers, have it begin with the same seed each time",
                    value->objectives[k], again->objectives[k]));
            }
            magnitude = std::max(magnitude, std::abs(value->objectives[k]));
        }
    }
    // Nothing is known of the scale, so infeasible solutions get a cost above any likely one.
    magnitude = magnitude > 0 ? magnitude : 1e9;
}

std::optional<jm::Value> ScaledProblem::value_of(const Items& items) const {
    std::array<double, jm::max_objectives + 1> values{};
    if (!function(user.get(), items.data(), items.size(), values.data())) {
        return std::nullopt;
    }
    const double violation = values[objectives.size()];
    if (!(violation < jm::infinity)) {
        refuse_value("violation", violation, items);
    }
    jm::Value value;
    value.violation = std::max(violation, 0.0);
    for (std::size_t k = 0; k < objectives.size(); ++k) {
        const double worse = objectives[k].sense == JM_MAXIMISE ? -1 : 1;
        const bool infeasible = values[k] == worse * jm::infinity;
        if (!infeasible && !std::isfinite(values[k])) {
            refuse_value("objective", values[k], items);
        }
        value.objectives[k] = infeasible ? worse * magnitude : values[k];
        value.violation += infeasible ? 1 : 0;
    }
    return value;
}

Solution ScaledProblem::read(jm::File file, bool distinct) const {
    jm::Reader reader(file);
    Items items(size());
    std::vector<bool> seen(size());
    for (std::size_t place = 0; place < size(); ++place) {
        items[place] =
            reader.integer(fmt::format("the value at index {}", place), lower[place], upper[place]);
        if (distinct) {
            if (seen[items[place]]) {
                reader.fail(fmt::format("{} occurs twice in the permutation", items[place]));
            }
            seen[items[place]] = true;
        }
    }
    reader.expect_end();
    const jm::Value value = value_of(items).value_or(declined());
    return {std::move(items), value};
}

Evaluator::Evaluator(const ScaledProblem& problem, jm::Host host)
    : problem_(problem),
      host_(host),
      hashes_(cache_entries),
      values_(cache_entries * (problem.objectives.size() + 1)) {}

Evaluator::Outcome Evaluator::evaluate(Solution& solution) {
    const std::size_t count = problem_.objectives.size();
    const std::uint64_t hash = hash_of(solution.items);
    double* const entry = &values_[hash % cache_entries * (count + 1)];
    if (hashes_[hash % cache_entries] == hash) {
        std::copy_n(entry, count, solution.value.objectives.begin());
        solution.value.violation = entry[count];
        return Outcome::remembered;
    }
    const std::optional<jm::Value> value = problem_.value_of(solution.items);
    if (!value) {
        solution.value = declined();
        return Outcome::remembered;
    }
    solution.value = *value;
    hashes_[hash % cache_entries] = hash;
    *std::copy_n(value->objectives.begin(), count, entry) = value->violation;
    if (count == 1 || value->violation > 0 || !host_.wanted(value->objectives.data())) {
        return Outcome::computed;
    }
    host_.offer(solution, value->objectives.data());
    return Outcome::archived;
}

}  // namespace representations
