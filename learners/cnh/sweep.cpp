#include "cnh/sweep.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <queue>
#include <utility>

#include "cnh/evaluator.hpp"
#include "evolution/weights.hpp"

namespace cnh {
namespace {

constexpr std::size_t most_augmentations = 64;
constexpr std::size_t fewest_starts = 6;

// Every customer up to 200 of them. Beyond that fewer, so that a preference takes as many steps.
std::size_t usual_starts(std::size_t customers) {
    return std::max<std::size_t>(24, 40'000 / customers);
}

struct Subproblem {
    Vector weights{};
    Score score{jm::infinity, jm::infinity, {}};
    std::size_t starts = 0;
    Sequence best{};  // Until it is reported.
};

class Sweep {
public:
    Sweep(jm::Search& search, const Task& task, const Backend& backend, const Options& options)
        : search_(search),
          options_(options),
          task_(task),
          evaluator_(search, task_, options.scalarisation),
          engine_(backend()),
          random_(search.seed()),
          full_starts_(std::min(task_.customers(), options.starts != 0
                                                       ? options.starts
                                                       : usual_starts(task_.customers()))) {
        const jm::Team team(search);
        for (std::size_t index = team.member(); index < options.preferences.size();
             index += team.count()) {
            subproblems_.push_back({.weights = options.preferences[index]});
        }
    }

    void run() {
        const bool timed = std::isfinite(search_.budget());
        std::size_t starts = timed ? std::min(fewest_starts, full_starts_) : full_starts_;
        for (std::span left(subproblems_); !left.empty();) {
            const std::span group = left.first(std::min(left.size(), group_size()));
            left = left.subspan(group.size());
            const double began = search_.elapsed();
            solve(group, starts);
            if (search_.done()) {
                return;
            }
            if (timed) {
                const double each = (search_.elapsed() - began) / static_cast<double>(group.size());
                starts = affordable_starts(starts, each, left.size());
            }
        }
        const auto incomplete = std::ranges::stable_partition(
            subproblems_,
            [&](const Subproblem& subproblem) { return subproblem.starts == full_starts_; });
        solve(incomplete, full_starts_);
        if (timed) {
            fill_gaps();
        }
    }

private:
    // The number of subproblems in a batch of the back end.
    std::size_t group_size() const {
        const std::size_t augmentations =
            options_.augment ? std::min(task_.symmetries(), most_augmentations) : 1;
        return std::max<std::size_t>(1, engine_->batch_size(task_.nodes) / augmentations);
    }

    // Part of the time does not depend on the starts, so repeated scaling converges from one side.
    std::size_t affordable_starts(std::size_t starts, double took, std::size_t left) const {
        const double allowed =
            (search_.budget() - search_.elapsed()) / std::max<double>(1, static_cast<double>(left));
        const double scaled = static_cast<double>(starts) * allowed / std::max(took, 1e-9);
        return static_cast<std::size_t>(
            std::min<double>(std::max<double>(scaled, fewest_starts), full_starts_));
    }

    // Neighbouring preferences give nearly the same rollouts, unless they see different symmetries.
    // That depends on the weights alone, and so not on how threads share the preferences out.
    std::vector<std::size_t> symmetries(const Vector& weights) {
        if (!options_.augment) {
            const std::uint64_t hash = jm::Random::derive(std::bit_cast<std::uint64_t>(weights[0]),
                                                          std::bit_cast<std::uint64_t>(weights[1]));
            return {options_.reflect ? hash % task_.symmetries() : 0};
        }
        std::vector<std::size_t> all(task_.symmetries());
        std::iota(all.begin(), all.end(), 0);
        if (all.size() > most_augmentations) {
            random_.shuffle(std::span(all).subspan(1));
            all.resize(most_augmentations);
        }
        return all;
    }

    void solve(std::span<Subproblem> subproblems, std::size_t starts) {
        for (Subproblem& subproblem : subproblems) {
            subproblem.starts = starts;
            for (const std::size_t symmetry : symmetries(subproblem.weights)) {
                if (search_.done() && has_solution_) {
                    break;
                }
                // Scaling a preference leaves its optimum unchanged, so a random length is one more
                // augmentation.
                const double length =
                    symmetry == 0 || !options_.augment ? 1 : random_.uniform(1e-6, 1);
                Vector shown = subproblem.weights;
                for (double& weight : shown) {
                    weight *= length;
                }
                requests_.push_back(
                    {task_.augmented(symmetry), shown, draw_starts(task_, starts, random_), {}});
                owners_.push_back(&subproblem);
                if (requests_.size() == engine_->batch_size(task_.nodes)) {
                    run_batch();
                }
            }
        }
        run_batch();
        for (Subproblem& subproblem : subproblems) {
            if (!subproblem.best.empty()) {
                jm::Sequences(search_).decode(std::exchange(subproblem.best, {}), 0);
                jm::Archive(search_).answer(subproblem.weights.data(), 0);
            }
        }
    }

    void run_batch() {
        const std::span<const Rollouts> built = engine_->build(requests_);
        for (std::size_t index = 0; index < built.size(); ++index) {
            Subproblem& subproblem = *owners_[index];
            const auto scores =
                evaluator_.score(built[index].sequences, subproblem.weights, options_.keep_all);
            const auto least = std::min_element(scores.begin(), scores.end());
            if (*least < subproblem.score) {
                subproblem.score = *least;
                subproblem.best = built[index].sequences[least - scores.begin()];
            }
            has_solution_ = true;
        }
        requests_.clear();
        owners_.clear();
    }

    // Two subproblems, ranked by their squared distance in objectives times that in weights. The
    // second factor stops the bisection of a true gap in the front after a few tries.
    using Gap = std::tuple<double, double, std::size_t, std::size_t>;

    Gap gap_between(std::size_t a, std::size_t b) const {
        const double weights =
            evolution::squared_distance(subproblems_[a].weights, subproblems_[b].weights);
        return {weights * evolution::squared_distance(subproblems_[a].score.objectives,
                                                      subproblems_[b].score.objectives),
                weights, a, b};
    }

    // Each subproblem is paired with as many of its nearest as a lattice gives it neighbours.
    std::priority_queue<Gap> first_gaps() const {
        std::vector<Gap> gaps;
        for (std::size_t a = 0; a < subproblems_.size(); ++a) {
            std::vector<Gap> near;
            for (std::size_t b = 0; b < subproblems_.size(); ++b) {
                if (b != a) {
                    near.push_back(gap_between(std::min(a, b), std::max(a, b)));
                }
            }
            const std::size_t objectives = task_.problem.objectives;
            const auto end = near.begin() + std::min(near.size(), objectives * (objectives - 1));
            std::ranges::partial_sort(near, end, {}, [](const Gap& gap) { return get<1>(gap); });
            gaps.insert(gaps.end(), near.begin(), end);
        }
        std::ranges::sort(gaps);
        return {gaps.begin(), std::unique(gaps.begin(), gaps.end())};
    }

    // Threads see only their own subproblems. So each solves the corners, which come first, and
    // splits its gaps off the middle, which another thread may have solved.
    void fill_gaps() {
        const std::size_t own = subproblems_.size();
        for (const Vector& corner :
             std::span(options_.preferences).first(task_.problem.objectives)) {
            if (std::ranges::find(subproblems_, corner, &Subproblem::weights) ==
                subproblems_.end()) {
                subproblems_.push_back({.weights = corner});
            }
        }
        if (search_.done()) {
            return;
        }
        solve(std::span(subproblems_).subspan(own), full_starts_);
        const bool alone = jm::Team(search_).count() == 1;
        for (std::priority_queue<Gap> gaps = first_gaps(); !gaps.empty() && !search_.done();) {
            const std::size_t first = subproblems_.size();
            std::vector<std::size_t> ends;
            for (; !gaps.empty() && ends.size() < 2 * group_size(); gaps.pop()) {
                const auto [size, weights, a, b] = gaps.top();
                const double share = alone ? 0.5 : random_.uniform(0.35, 0.65);
                Subproblem middle;
                std::ranges::transform(
                    subproblems_[a].weights, subproblems_[b].weights, middle.weights.begin(),
                    [share](double x, double y) { return std::lerp(x, y, share); });
                subproblems_.push_back(middle);
                ends.insert(ends.end(), {a, b});
            }
            solve(std::span(subproblems_).subspan(first), full_starts_);
            for (std::size_t index = 0; index < ends.size() && !search_.done(); ++index) {
                gaps.push(gap_between(ends[index], first + index / 2));
            }
        }
    }

    jm::Search& search_;
    const Options& options_;
    const Task& task_;
    Evaluator evaluator_;
    std::unique_ptr<RolloutEngine> engine_;
    jm::Random random_;
    std::size_t full_starts_;
    std::vector<Subproblem> subproblems_;
    std::vector<RolloutRequest> requests_;  // Waiting for a batch to fill.
    std::vector<Subproblem*> owners_;
    bool has_solution_ = false;  // However short the time, one is built.
};

}  // namespace

void sweep(jm::Search& search, const Backend& backend, const Options& options) {
    const Task task = read_task(search);
    if (task.customers() > 0) {
        Sweep(search, task, backend, options).run();
        return;
    }
    jm::Sequences(search).decode(Sequence(), 0);
    jm::Archive(search).answer(options.preferences.front().data(), 0);
}

}  // namespace cnh
