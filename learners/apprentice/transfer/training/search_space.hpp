#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "apprentice/transfer/training/variation.hpp"
#include "journeyman/search.hpp"

namespace apprentice::transfer {

// The directions in which the evolution strategy changes a model. Only the first are perturbed: the
// controls' constants and schedules, and the priors. The others are the controls' weights on the
// global features, whose gradients follow by the chain rule (node perturbation). Perturbing them
// all would add much noise, and favour timid models.
class SearchSpace {
public:
    // With a brief it is for that one set of heuristics, and has their priors. `taught` has the
    // teachers' priors, or is empty.
    SearchSpace(Weights origin, const std::optional<jm::Brief>& brief,
                std::span<const float> taught);

    std::size_t perturbed() const { return directions_.size(); }
    std::size_t dimension() const {
        return directions_.size() + slopes_.size() + constants_.size();
    }
    Weights at(std::span<const float> point) const;

    // Fills in the gradient beyond the perturbed directions, given the searches that it comes from.
    // The first calls only measure the features' means and variances. Tasks in steps among tasks in
    // time are kept `apart`: they want another policy, and change only the weights on
    // `counts_calls`.
    void complete(std::span<float> gradient, std::span<const Result> results, bool apart);

private:
    struct Term {
        enum { readout, mixing_weight, prior } table;
        std::size_t place;
        float size;
    };
    struct Slope {
        std::size_t control;
        std::size_t feature;
        float size;            // Of the perturbation of the control's constant.
        std::size_t constant;  // That direction. The one of progress may follow it.
        float schedule_share;  // The size of that one, as a share; 0 if there is none.
    };
    using Features = std::initializer_list<std::size_t>;

    void add(std::size_t control, float size, Features features = {}, float schedule_share = 0);
    void add_selection(bool general);
    void add_acceptance();
    void add_population();
    void add_constraints();
    void add_priors(const jm::Brief& brief);
    float deviation(std::size_t feature) const;

    Weights origin_;
    std::string signature_;
    std::vector<std::vector<Term>> directions_;
    std::vector<Slope> slopes_;
    std::vector<std::size_t> constants_;  // Those of the directions.
    std::size_t first_constraint_ = 0;    // The directions that need a violation to have an effect.
    std::size_t end_of_constraints_ = 0;

    float measured_ = 0;
    FeatureMoments means_;
    Vector<global_feature::count> squared_deviations_{};
};

}  // namespace apprentice::transfer
