#include "apprentice/transfer/training/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "apprentice/classifier_json.hpp"
#include "apprentice/designs.hpp"

namespace apprentice::transfer {
namespace {

Json describe_recipe(const Report& report) {
    const bool timed = report.search_steps == 0;
    return {{"seed", report.seed},
            {"start", report.start},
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
        matches.push_back({{"challenger", match.challenger},
                           {"wins", match.wins},
                           {"ties", match.ties},
                           {"losses", match.losses},
                           {"kept", match.won()}});
    }
    return {{"surprise",
             {{"picks", imitation.nll.picks},
              {"uniform_picks", imitation.uniform_selection_nll},
              {"verdicts", imitation.nll.verdicts}}},
            {"selection", describe_classifier(imitation.moves, kinds)},
            {"matches", matches}};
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

std::string report_text(const neural::ModelCard& card, const Report& report) {
    const Imitation& imitation = report.imitation;
    std::string text = fmt::format(
        "An apprentice of {}, from the {} model\n"
        "{} instances, of which {} were held out; {} runs of teachers gave {} samples.\n\n"
        "On held-out instances, a teacher's pick surprises the network by {:.2f} nats, and uniform "
        "choice by {:.2f}.\n\n"
        "  {:<24}{:>6}{:>6}{:>8}\n",
        fmt::join(card.teachers, ", "), report.start, report.instances, report.held_out,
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
    return text;
}

}  // namespace apprentice::transfer
