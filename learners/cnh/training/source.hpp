// Where a training gets its instances and labels from.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>

#include "cnh/rollout_engine.hpp"
#include "cnh/training/recipe.hpp"
#include "journeyman/learner.hpp"

namespace cnh {

struct ScoredTask {
    Task task;
    // Evaluates sequences on the task, or on an augmentation of it, on any thread. The weights sum
    // to 1.
    std::function<std::vector<Score>(std::span<const Sequence>, const Vector& weights,
                                     Scalarisation)>
        evaluator;
};

// A good solution for a preference, which is as the network sees it.
struct Label {
    Task task;
    Vector preference{};
    Sequence solution;
};

inline constexpr std::size_t validation_instances = 16;

class Source {
public:
    virtual ~Source() = default;

    virtual Problem problem() const = 0;
    // Differs between sources that draw differently.
    virtual std::string identity() const = 0;
    // That of the labels, if they are made already.
    virtual std::optional<Scalarisation> scalarisation() const { return {}; }

    virtual std::size_t most_customers(const Recipe& recipe) const {
        return std::ranges::max(recipe.sizes);
    }

    // A batch of each.
    virtual std::vector<ScoredTask> scored_tasks(const Recipe& recipe,
                                                 jm::Random& random) const = 0;
    virtual std::vector<Label> labels(const Recipe& recipe, Scalarisation scalarisation,
                                      jm::Random& random) const = 0;
    // Always the same for a size.
    virtual std::vector<ScoredTask> validation(std::size_t size) const = 0;

    // The user's own instances among these.
    virtual std::vector<neural::TrainingInstance> given() const { return {}; }
};

// The user's domain generates, solves and evaluates. Throws jm::BadInput if there is none, or if
// its instances do not suit.
std::unique_ptr<Source> domain_source(const jm::Practice& practice);

// These need no host. The first draws as the paper does, and has no labels.
std::unique_ptr<Source> uniform_source(const Problem& problem);
std::unique_ptr<Source> stored_source(const std::vector<jm::File>& labels);

}  // namespace cnh
