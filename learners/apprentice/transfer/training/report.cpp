#include "apprentice/transfer/training/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "apprentice/classifier_json.hpp"
#include "apprentice/designs.hpp"

namespace apprentice::transfer {
namespace {

Json describe_recipe(const Report& report) {
    const bool timed = report.search_steps == 0;
    return {{"seed", report.seed},
            {"start", report.start},
            {"from",
             {{"file", report.start_file},
              {"teachers", report.start_model.card.teachers},
              {"instances", report.start_model.card.instances.size()}}},
            {"teachers", report.teachers},
            {"instances", report.instances},
            {"held_out", report.held_out},
            {"runs", report.runs},
            {"samples", report.imitation.samples},
            {"epochs", report.imitation.epochs},
            {"rounds", report.rounds},
            {"duels", report.duels},
            {"search_time", timed ? Json(report.search_time) : Json()},
            {"search_steps", timed ? Json() : Json(report.search_steps)},
            {"cut_short", report.cut_short}};
}

// The readout's weights, as the factors and amounts that they stand for.
Json describe_quantities(const Readout& start, const Readout& now) {
    Json all;
    const auto add = [&](const char* group, auto part, std::size_t first,
                         std::initializer_list<const char*> names, double (*meaning)(double)) {
        for (const char* name : names) {
            all.push_back({{"group", group},
                           {"name", name},
                           {"start", meaning((start.*part)[first])},
                           {"value", meaning((now.*part)[first])}});
            ++first;
        }
    };
    const auto itself = [](double weight) { return weight; };
    const auto power_of_two = [](double weight) { return std::exp2(weight); };
    add("Factor on the temperature, for each unit of", &Readout::global_features, 0,
        {"constant", "progress", "nearness to half-time", "size of improvements", "acceptance",
         "gap to the best", "improvements late in the warm-up", "trials in the budget",
         "trials in the budget, early on", "time since a new best"},
        [](double weight) { return std::exp(weight); });
    add("Factor on a move's share of time, if it", &Readout::action_features,
        action_feature::first_static,
        {"opens with a ruin", "opens with a local search", "has a follower", "follows with a ruin",
         "follows with a descent", "has full intensity", "has full depth"},
        power_of_two);
    add("Factor on its share of time, for each unit of", &Readout::action_features, 0,
        {"share so far", "time since its last use", "improvements", "gain", "accepted loss",
         "new bests", "costs below all recent ones", "near misses", "displacement",
         "time per trial", "ties", "rejections", "rise in cost"},
        power_of_two);
    add("Exponent on those factors, in choosing", &Readout::sharpness, 0,
        {"the move", "the follower", "the intensity", "the depth"}, power_of_two);
    add("Weight of the imitating network in", &Readout::mixing_weights, 0,
        {"heuristic selection", "the temperature"}, itself);
    add("Hyperparameters", &Readout::hyperparameters, hyperparameter::burst,
        {"factor on a burst's length"}, power_of_two);
    add("Hyperparameters", &Readout::hyperparameters, hyperparameter::novelty, {"novelty exponent"},
        itself);
    add("Hyperparameters", &Readout::hyperparameters, hyperparameter::log_prior,
        {"pseudo-count of a prior"}, power_of_two);
    add("Hyperparameters", &Readout::hyperparameters, hyperparameter::return_to_best,
        {"progress at the return to the best"}, itself);
    return all;
}

Json describe_match(const Match& match) {
    return {{"challenger", match.challenger},
            {"wins", match.wins},
            {"ties", match.ties},
            {"losses", match.losses}};
}

Json describe_evaluation(const Report& report) {
    const Imitation& imitation = report.imitation;
    Json kinds;
    for (std::size_t kind = 0; kind < move_kinds.size(); ++kind) {
        kinds.push_back(
            {{"name", move_kinds[kind]},
             {"samples", imitation.moves ? imitation.moves->classes[kind].samples : 0}});
    }
    Json matches = Json::array();
    for (const Match& match : report.matches) {
        matches.emplace_back(describe_match(match))["kept"] = match.won();
    }
    return {
        {"surprise",
         {{"picks", imitation.nll.picks},
          {"uniform_picks", imitation.uniform_selection_nll},
          {"verdicts", imitation.nll.verdicts}}},
        {"selection", describe_classifier(imitation.moves, kinds)},
        {"matches", matches},
        {"test", report.test ? describe_match(*report.test) : Json()},
        {"quantities", describe_quantities(report.start_model.weights.readout, report.readout)}};
}

}  // namespace

void describe_in(neural::ModelCard& card, const Report& report) {
    card.recipe = dump(describe_recipe(report));
    card.evaluation = dump(describe_evaluation(report));
}

std::string report_json(const neural::ModelCard& card, const Report& report) {
    return dump({{"design", design::transfer},
                 {"teachers", card.teachers},
                 {"recipe", describe_recipe(report)},
                 {"evaluation", describe_evaluation(report)}});
}

std::string report_text(const Report& report) {
    const Imitation& imitation = report.imitation;
    std::string text = fmt::format(
        "An apprentice of {}, from the {} model\n"
        "{} instances, of which {} were held out; {} runs of teachers gave {} samples.\n\n"
        "On held-out instances, a teacher's pick surprises the network by {:.2f} nats, and uniform "
        "choice by {:.2f}.\n\n"
        "  {:<24}{:>6}{:>6}{:>8}\n",
        fmt::join(report.teachers, ", "), report.start, report.instances, report.held_out,
        report.runs, imitation.samples, imitation.nll.picks, imitation.uniform_selection_nll,
        "against the best so far", "wins", "ties", "losses");
    for (const Match& match : report.matches) {
        text += fmt::format("  {:<24}{:>6}{:>6}{:>8}{}\n", match.challenger, match.wins, match.ties,
                            match.losses, match.won() ? "  kept" : "");
    }
    if (std::ranges::none_of(report.matches, &Match::won)) {
        text += fmt::format("\nNo challenger won, so this model searches as the {} one does.\n",
                            report.start);
    }
    if (const auto& test = report.test) {
        text +=
            fmt::format("\nAgainst the {} model, with new seeds: {} won, {} tied and {} lost.\n",
                        report.start, test->wins, test->ties, test->losses);
    }
    return text;
}

}  // namespace apprentice::transfer
