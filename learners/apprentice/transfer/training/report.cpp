#include "apprentice/transfer/training/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "apprentice/classifier_json.hpp"
#include "apprentice/designs.hpp"

namespace apprentice::transfer {
namespace {

constexpr std::array<const char*, global_feature::count> global_feature_names{
    "constant",
    "progress",
    "nearness to half-time",
    "size of improvements",
    "acceptance",
    "gap to the best",
    "improvements late in the warm-up",
    "trials in the budget",
    "trials in the budget, early on",
    "time since a new best",
    "a budget in steps",
    "nearness to the end",
    "saturation",
    "saturation, early on",
    "improvements in the warm-up",
    "the domain's cost scale",
    "fluctuation of the cost",
    "trend of the cost",
    "accepted rises",
    "ties",
    "members",
    "spread of the members' costs",
    "gain from crossovers",
    "constraints",
    "a reduction",
    "a reduction, early on"};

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
            {"test_instances", report.test_instances},
            {"runs", report.runs},
            {"samples", report.imitation.samples},
            {"epochs", report.imitation.epochs},
            {"rounds", report.rounds},
            {"duels", report.duels},
            {"search_time", timed ? Json(report.search_time) : Json()},
            {"search_steps", timed ? Json() : Json(report.search_steps)},
            {"cut_short", report.cut_short}};
}

// The readout's constants, and its weights for the temperature and the population, as the factors
// and amounts that they stand for.
Json describe_quantities(const Readout& start, const Readout& now) {
    using Meaning = double (*)(double);
    using Names = std::initializer_list<const char*>;
    Json all;
    const auto add = [&](const char* group, const char* name, double before, double after,
                         Meaning meaning) {
        all.push_back({{"group", group},
                       {"name", name},
                       {"start", meaning(before)},
                       {"value", meaning(after)}});
    };
    const auto add_constants = [&](const char* group, std::size_t which, Names names,
                                   Meaning meaning) {
        for (const char* name : names) {
            add(group, name, start.at(which), now.at(which), meaning);
            ++which;
        }
    };
    const auto add_slopes = [&](const char* group, std::size_t which, Meaning meaning) {
        for (std::size_t feature = 0; feature < global_feature::count; ++feature) {
            if (start.at(which, feature) != 0 || now.at(which, feature) != 0) {
                add(group, global_feature_names[feature], start.at(which, feature),
                    now.at(which, feature), meaning);
            }
        }
    };
    const Meaning itself = [](double weight) { return weight; };
    const Meaning power_of_two = [](double weight) { return std::exp2(weight); };
    add_slopes("Factor on the temperature, for each unit of", control::temperature,
               [](double weight) { return std::exp(weight); });
    add_slopes("Factor on the population, for each unit of", control::population, power_of_two);
    add_constants("Factor on a move's share of time, if it", action_feature::first_static,
                  {"opens with a ruin", "opens with a local search", "has a follower",
                   "follows with a ruin", "follows with a descent", "has full intensity",
                   "has full depth", "opens with a crossover", "follows with a mutation",
                   "heeds the cutoff", "has an extreme level", "mates with a good member",
                   "mates with a near member", "repeats its opener", "repeats it more"},
                  power_of_two);
    add_constants(
        "Factor on its share of time, for each unit of", 0,
        {"being untried", "share so far", "time since its last use", "improvements", "gain",
         "accepted loss", "new bests", "costs below all recent ones", "near misses", "displacement",
         "time per trial", "ties", "rejections", "rise in cost"},
        power_of_two);
    add_constants("Exponent on those factors, in choosing", control::sharpness,
                  {"the move", "the follower", "the intensity", "the depth", "the repetition"},
                  power_of_two);
    for (const std::size_t which : {mixing_weight::score, mixing_weight::log_temperature}) {
        add("Weight of the imitating network in",
            which == mixing_weight::score ? "heuristic selection" : "the temperature",
            start.mixing_weights[which], now.mixing_weights[which], itself);
    }
    const char* const group = "Hyperparameters";
    add_constants(group, control::mutation_temperature,
                  {"factor on the temperature of a mutation alone",
                   "factor on the temperature with a follower", "factor on a burst's length"},
                  power_of_two);
    add_constants(group, control::novelty, {"novelty exponent"}, itself);
    add_constants(group, control::prior_count, {"pseudo-count of a prior"}, power_of_two);
    add_constants(group, control::return_to_best, {"progress at the return to the best"}, itself);
    add_constants(group, control::elitism,
                  {"further returns to the best", "factor on the warm-up's length",
                   "factor on the longest descent"},
                  power_of_two);
    add_constants(group, control::turnover,
                  {"members replaced in a budget", "odds that a new member is a restart",
                   "factor on a new member's own time", "factor on the first penalty weight",
                   "factor on the penalty's step size", "factor on the odds of feasibility",
                   "factor on the time allowed infeasible", "factor on a repair's temperature",
                   "factor on the time for reductions"},
                  power_of_two);
    return all;
}

Json describe_match(const Match& match) {
    return {{"challenger", match.challenger},
            {"wins", match.wins},
            {"ties", match.ties},
            {"losses", match.losses}};
}

Json describe_test(const Test& test) {
    Json json = describe_match(test.match);
    json["gain"] = test.gain;
    json["speed_up"] = test.speed_up ? Json(*test.speed_up) : Json();
    return json;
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
        {"test", report.test ? describe_test(*report.test) : Json()},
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
        "{} instances, of which {} were held out; {} runs of teachers gave {} samples.\n\n",
        report.teachers.empty() ? "no teacher" : fmt::to_string(fmt::join(report.teachers, ", ")),
        report.start, report.instances, report.held_out, report.runs, imitation.samples);
    if (imitation.samples > 0) {
        text += fmt::format(
            "On held-out instances, a teacher's pick surprises the network by {:.2f} nats, and "
            "uniform "
            "choice by {:.2f}.\n\n",
            imitation.nll.picks, imitation.uniform_selection_nll);
    }
    text += fmt::format("  {:<24}{:>6}{:>6}{:>8}\n", "challenger", "wins", "ties", "losses");
    for (const Match& match : report.matches) {
        text += fmt::format("  {:<24}{:>6}{:>6}{:>8}{}\n", match.challenger, match.wins, match.ties,
                            match.losses, match.won() ? "  kept" : "");
    }
    if (std::ranges::none_of(report.matches, &Match::won)) {
        text += fmt::format(
            "\nNo challenger won beyond chance, so this model searches as the {} one does.\n",
            report.start);
    }
    if (const auto& test = report.test) {
        text += fmt::format(
            "\nAgainst the {} model, {}: {} won, {} tied and {} lost.\nThe median cost fell by "
            "{:.2g}%.",
            report.start, report.test_instances > 0 ? "on fresh instances" : "with new seeds",
            test->match.wins, test->match.ties, test->match.losses, 100 * test->gain);
        if (test->speed_up) {
            text += fmt::format(" It reaches that model's quality {}{:.1f} times as fast.",
                                *test->speed_up == Test::most_speed_up ? "at least " : "",
                                *test->speed_up);
        }
        text += "\n";
    }
    return text;
}

}  // namespace apprentice::transfer
