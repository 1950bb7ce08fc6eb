#include "tsils/walk.hpp"

#include <array>

#include "strategy/counts.hpp"
#include "tsils/bandit.hpp"

namespace tsils {
namespace {

using strategy::Counts;
using strategy::FairShares;
using strategy::IteratedWalk;

enum Type { mutation, ruin };
using Shape = std::vector<Type>;

// With no perturbation at all there is one shape, which is empty.
std::vector<Shape> shapes_for(const strategy::Roles& roles) {
    if (roles.mutations.empty()) {
        return {roles.ruins.empty() ? Shape{} : Shape{ruin}};
    }
    if (roles.ruins.empty()) {
        return {{mutation}};
    }
    return {{mutation}, {ruin}, {mutation, ruin}, {ruin, mutation}};
}

class Walk {
public:
    Walk(jm::Search& search, const Options& options)
        : search_(search),
          roles_(options.roles),
          random_(search.seed()),
          walk_(search, random_, options.temperature),
          shapes_(shapes_for(roles_)),
          bandit_(shapes_.size(), options.window),
          shares_{FairShares(roles_.mutations.size()), FairShares(roles_.ruins.size())},
          levels_(search.heuristics().size(), strategy::strength_levels),
          successors_(roles_.local_searches.size() + 1, roles_.local_searches.size()) {}

    void iterate() {
        const int arm = bandit_.choose(random_);
        const Shape& shape = shapes_[arm];
        uses_.clear();
        for (const Type type : shape) {
            const int choice = shares_[type].draw(search_, random_);
            call(type == mutation ? roles_.mutations : roles_.ruins, choice,
                 IteratedWalk::perturbation);
        }
        descend();
        const IteratedWalk::Verdict verdict = walk_.conclude();
        bandit_.observe(arm, verdict.run_best);
        for (std::size_t index = 0; index < shape.size(); ++index) {
            shares_[shape[index]].credit(uses_[index].choice, verdict.accepted, verdict.duration);
        }
        if (verdict.run_best) {
            reward(shape.size());
        }
    }

private:
    struct Use {
        int choice;  // Among the heuristics of its role.
        std::uint32_t heuristic;
        int level;
    };

    // The row of `successors_` for a descent's first call.
    std::size_t opening() const { return roles_.local_searches.size(); }

    bool call(const std::vector<std::uint32_t>& role, int choice, IteratedWalk::Stage stage) {
        const int level = levels_.draw(role[choice], random_);
        uses_.push_back({choice, role[choice], level});
        return walk_.apply(role[choice], strategy::strength_at(level), stage);
    }

    void descend() {
        if (roles_.local_searches.empty()) {
            return;
        }
        int choice = successors_.draw(opening(), random_);
        while (call(roles_.local_searches, choice, IteratedWalk::descent)) {
            choice = successors_.draw(choice, random_);
        }
        uses_.pop_back();
    }

    void reward(std::size_t perturbations) {
        for (std::size_t index = 0; index < uses_.size(); ++index) {
            const Use& use = uses_[index];
            levels_.reward(use.heuristic, use.level);
            if (index >= perturbations) {
                successors_.reward(opening(), use.choice);
            }
            if (index > perturbations) {
                successors_.reward(uses_[index - 1].choice, use.choice);
            }
        }
    }

    jm::Search& search_;
    const strategy::Roles& roles_;
    jm::Random random_;
    IteratedWalk walk_;
    std::vector<Shape> shapes_;
    Bandit bandit_;
    std::array<FairShares, 2> shares_;  // By type.
    Counts levels_;
    Counts successors_;
    std::vector<Use> uses_;  // The perturbations, then the local searches that improved.
};

}  // namespace

void walk(jm::Search& search, const Options& options) {
    for (Walk state(search, options); !search.done();) {
        state.iterate();
    }
}

}  // namespace tsils
