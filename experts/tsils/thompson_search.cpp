#include "tsils/thompson_search.hpp"

#include <array>

#include "strategy/count_table.hpp"
#include "tsils/bandit.hpp"

namespace tsils {
namespace {

using strategy::CountTable;
using strategy::FairShares;
using strategy::IteratedLocalSearch;

enum Type { mutation, ruin };
using Sequence = std::vector<Type>;

// With no perturbation at all there is one sequence, which is empty.
std::vector<Sequence> sequences_for(const strategy::HeuristicGroups& groups) {
    if (groups.mutations.empty()) {
        return {groups.ruins.empty() ? Sequence{} : Sequence{ruin}};
    }
    if (groups.ruins.empty()) {
        return {{mutation}};
    }
    return {{mutation}, {ruin}, {mutation, ruin}, {ruin, mutation}};
}

class ThompsonSearch {
public:
    ThompsonSearch(jm::Search& search, const Options& options)
        : search_(search),
          groups_(options.groups),
          random_(search.seed()),
          ils_(search, random_, options.temperature),
          sequences_(sequences_for(groups_)),
          bandit_(sequences_.size(), options.window),
          shares_{FairShares(groups_.mutations.size()), FairShares(groups_.ruins.size())},
          levels_(search.heuristics().size(), strategy::strength_levels),
          successors_(groups_.local_searches.size() + 1, groups_.local_searches.size()) {}

    void iterate() {
        const int arm = bandit_.choose(random_);
        const Sequence& sequence = sequences_[arm];
        uses_.clear();
        for (const Type type : sequence) {
            const int choice = shares_[type].draw(search_, random_);
            call(type == mutation ? groups_.mutations : groups_.ruins, choice,
                 IteratedLocalSearch::perturbation);
        }
        descend();
        const IteratedLocalSearch::Decision decision = ils_.conclude();
        bandit_.observe(arm, decision.run_best);
        for (std::size_t index = 0; index < sequence.size(); ++index) {
            shares_[sequence[index]].credit(uses_[index].choice, decision.accepted,
                                            decision.duration);
        }
        if (decision.run_best) {
            reward(sequence.size());
        }
    }

private:
    struct Use {
        int choice;  // Among the heuristics of its kind.
        std::uint32_t heuristic;
        int level;
    };

    // The row of `successors_` for a descent's first call.
    std::size_t start_row() const { return groups_.local_searches.size(); }

    bool call(const std::vector<std::uint32_t>& group, int choice,
              IteratedLocalSearch::Stage stage) {
        const int level = levels_.draw(group[choice], random_);
        uses_.push_back({choice, group[choice], level});
        return ils_.apply(group[choice], strategy::strength_at(level), stage);
    }

    void descend() {
        if (groups_.local_searches.empty()) {
            return;
        }
        int choice = successors_.draw(start_row(), random_);
        while (call(groups_.local_searches, choice, IteratedLocalSearch::descent)) {
            choice = successors_.draw(choice, random_);
        }
        uses_.pop_back();
    }

    void reward(std::size_t perturbations) {
        for (std::size_t index = 0; index < uses_.size(); ++index) {
            const Use& use = uses_[index];
            levels_.reward(use.heuristic, use.level);
            if (index >= perturbations) {
                successors_.reward(start_row(), use.choice);
            }
            if (index > perturbations) {
                successors_.reward(uses_[index - 1].choice, use.choice);
            }
        }
    }

    jm::Search& search_;
    const strategy::HeuristicGroups& groups_;
    jm::Random random_;
    IteratedLocalSearch ils_;
    std::vector<Sequence> sequences_;
    Bandit bandit_;
    std::array<FairShares, 2> shares_;  // By type.
    CountTable levels_;
    CountTable successors_;
    std::vector<Use> uses_;  // The perturbations, then the local searches that improved.
};

}  // namespace

void run_search(jm::Search& search, const Options& options) {
    for (ThompsonSearch state(search, options); !search.done();) {
        state.iterate();
    }
}

}  // namespace tsils
