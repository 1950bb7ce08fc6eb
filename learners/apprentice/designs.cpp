#include "apprentice/designs.hpp"

#include <fmt/format.h>

#include <initializer_list>

#include "neural/model_file.hpp"
#include "neural/teachers.hpp"

namespace apprentice {
namespace {

namespace parameter = jm::parameter;
using Keys = std::initializer_list<const char*>;

jm_parameter design_parameter() {
    return parameter::choice("design", design::transfer, "transfer|paper",
                             "'transfer' serves every domain. 'paper' is the design of Tyasnurita "
                             "et al. (2024), for one set of heuristics. A model settles it.");
}

std::string choose_design(const jm::Settings& settings, const std::optional<jm::File>& model,
                          Keys of_transfer, Keys of_paper) {
    std::string chosen = model && !settings.given("design")
                             ? neural::read_model(*model, learner_name).card.design
                             : std::string(settings.string("design"));
    const bool paper = chosen == design::paper;
    for (const char* key : paper ? of_transfer : of_paper) {
        if (settings.given(key)) {
            throw jm::BadInput(fmt::format("the key '{}' belongs to design={}", key,
                                           paper ? design::transfer : design::paper));
        }
    }
    return chosen;
}

}  // namespace

jm::Parameters search_parameters() {
    return {
        design_parameter(),
        parameter::boolean("untrained", false,
                           "transfer: ignore the model, and search with the weights that a fresh "
                           "training starts from. This is a control."),
        parameter::boolean(
            "uniform", false,
            "transfer: share the time equally among the moves, in one chain, with the "
            "model's acceptance, bursts and levels. This is a control."),
        parameter::real("intensity", "0.4", 0, 1, "paper: how much a mutation or a ruin changes."),
        parameter::real("depth", "0.8", 0, 1, "paper: how far a local search goes."),
    };
}

jm::Parameters training_parameters() {
    return {
        design_parameter(),
        neural::teachers_parameter(),
        parameter::integer("samples", "100000", 100, 5'000'000,
                           "The most samples to imitate; more are thinned."),
        parameter::integer("epochs", "500", 1, 100'000,
                           "The most passes over the samples. A fit ends sooner once its error on "
                           "held-out samples stops falling."),
        parameter::boolean("untrained", false,
                           "transfer: start from untrained weights, not from the shipped model."),
        parameter::boolean("imitate", true,
                           "transfer: learn from teachers before learning from outcomes."),
        parameter::integer("rounds", "4", 0, 10'000,
                           "transfer: the rounds of learning from outcomes. Each ends with a match "
                           "on held-out instances."),
        parameter::integer("duels", "240", 3, 1'000'000,
                           "transfer: the pairs of searches in a round. A match has a third as "
                           "many, up to 400. By default, as many as fill --time if that is given."),
        parameter::real("search_time", "0.25", 0.001, 86'400,
                        "transfer: the CPU seconds of the longest search in training."),
        parameter::integer("search_steps", "", 100, 1e12,
                           "transfer: a budget in steps instead, which makes training repeatable."),
        parameter::real("budget_range", "16", 1, 1e6,
                        "transfer: the longest search over the shortest."),
        parameter::real(
            "step_tasks", "0", 0, 1,
            "transfer: the share of searches with a budget of 100 to 10,000 steps instead."),
        parameter::real("variation", "0", 0, 1,
                        "transfer: the share of searches whose heuristics are dropped, doubled, "
                        "slowed or made useless. It helps a model for unknown domains."),
        parameter::integer("size", "100", 1, 1e6,
                           "transfer: the size of the instances that are generated for --domain."),
        parameter::boolean("distance", true,
                           "paper: whether the networks see how far each move took the solution, "
                           "where that was recorded. The model then needs the feature "
                           "position_distance."),
        parameter::integer("folds", "10", 0, 100,
                           "paper: the folds of the cross-validation, each of which takes as long "
                           "as training. 0 leaves it out."),
    };
}

std::string design_for_search(const jm::Settings& settings, const std::optional<jm::File>& model) {
    return choose_design(settings, model, {"untrained", "uniform"}, {"intensity", "depth"});
}

std::string design_for_training(const jm::Settings& settings,
                                const std::optional<jm::File>& model) {
    return choose_design(settings, model,
                         {"untrained", "imitate", "budget_range", "step_tasks", "variation",
                          "rounds", "duels", "search_time", "search_steps", "size"},
                         {"distance", "folds"});
}

}  // namespace apprentice
