#include "report/model_description.hpp"

#include <fmt/format.h>

#include "comparison/comparison.hpp"
#include "comparison/wording.hpp"
#include "formats/json_depth.hpp"
#include "statistics/wilcoxon.hpp"

namespace journeyman {
namespace {

Json member_of(const Json& object, const char* key) {
    return object.contains(key) ? object[key] : Json();
}

Json list_in(const Json& object, const char* key) {
    return object.contains(key) && object[key].is_array() ? object[key] : Json::array();
}

std::string text_in(const Json& object, const char* key) {
    return object.contains(key) && object[key].is_string() ? object[key].get<std::string>() : "";
}

Json number_in(const Json& object, const char* key) {
    return object.contains(key) && object[key].is_number() ? object[key] : Json();
}

std::size_t count_in(const Json& object, const char* key) {
    const Json count = member_of(object, key);
    return count.is_number_unsigned()
               ? std::min<std::size_t>(count.get<std::size_t>(), 1'000'000'000)
               : 0;
}

std::string names_in(const Json& list) {
    std::vector<std::string> names;
    for (const Json& name : list) {
        if (name.is_string()) {
            names.push_back(name);
        }
    }
    return join(names);
}

std::string learned_from(const Json& teachers, std::size_t instances) {
    return (teachers.empty() ? "" : " from " + names_in(teachers)) +
           (instances == 0 ? "" : " on " + counted(instances, "instance"));
}

Json match_json(const Json& match) {
    const std::size_t wins = count_in(match, "wins");
    const std::size_t losses = count_in(match, "losses");
    return {{"wins", wins},
            {"ties", count_in(match, "ties")},
            {"losses", losses},
            {"p", statistics::sign_test_p(wins, losses)}};
}

std::string describe_start(const Json& recipe) {
    const std::string start = text_in(recipe, "start");
    const std::size_t earlier = list_in(recipe, "earlier").size();
    if (start == "shipped" || start == "given") {
        const Json from = member_of(recipe, "from");
        const std::string history =
            learned_from(list_in(from, "teachers"), count_in(from, "instances"));
        return fmt::format("It started from {}{}.",
                           start == "shipped"              ? "the shipped model"
                           : text_in(from, "file").empty() ? "an earlier model"
                                                           : text_in(from, "file"),
                           history.empty() ? "" : ", which had learned" + history);
    }
    if (earlier > 0) {
        return fmt::format("It went on from {}.", counted(earlier, "earlier training"));
    }
    if (member_of(recipe, "continued") == true) {
        return "It started from an earlier model.";
    }
    return start == "untrained" || recipe.contains("continued") || recipe.contains("batches_done")
               ? "It started from untrained weights."
               : "The file does not say where it started.";
}

// `teachers` and `instances` are those of the whole history.
std::string describe_training(const Json& recipe, const Json& teachers, std::size_t instances,
                              bool continued) {
    std::string text = "This training learned";
    if (recipe.contains("teachers") || !continued) {
        text +=
            learned_from(continued ? list_in(recipe, "teachers") : teachers,
                         recipe.contains("instances") ? count_in(recipe, "instances") : instances);
    } else {
        text += learned_from({}, count_in(recipe, "instances"));
    }
    if (const std::size_t batches = count_in(recipe, "batches_done"); batches > 0) {
        text += fmt::format(" in {} batches", grouped(batches));
    }
    text = text.ends_with("learned") ? "" : text + ". ";
    if (continued && !recipe.contains("teachers") && !teachers.empty()) {
        text += fmt::format("In all, it has learned{}. ", learned_from(teachers, instances));
    }
    text += member_of(recipe, "cut_short") == true ? "It was cut short. " : "";
    return text.substr(0, text.rfind(' '));
}

std::string describe_gain(const Json& matches, const Json& test, const Json& evaluation) {
    if (matches.empty()) {
        const Json checks = list_in(evaluation, "validation");
        if (checks.size() > 1 && !number_in(checks.front(), "hypervolume").is_null() &&
            !number_in(checks.back(), "hypervolume").is_null()) {
            return fmt::format(
                "Its validation hypervolume went from {:.5f} to {:.5f}; no test says how surely.",
                checks.front()["hypervolume"].get<double>(),
                checks.back()["hypervolume"].get<double>());
        }
        return "It was not tested against its start; an experiment with that as its control would.";
    }
    std::vector<std::string> kept;
    for (const Json& match : matches) {
        if (match["kept"] == true) {
            kept.push_back(match["challenger"]);
        }
    }
    if (kept.empty()) {
        return "It added nothing: no challenger was kept, so it searches as its start does.";
    }
    const bool imitates = std::ranges::any_of(
        kept, [](const std::string& name) { return !name.starts_with("round "); });
    const std::string text =
        fmt::format("Kept: {}{}. ", join(kept), imitates ? "" : "; no imitation of the teachers");
    if (test.is_null()) {
        return text +
               "Matches chose those, and so prove no gain; it was not tested against its start.";
    }
    return text + fmt::format(
                      "Against its start, with new seeds on held-out instances, it won {}, tied {} "
                      "and lost {}: {} (sign test, {}).",
                      count_in(test, "wins"), count_in(test, "ties"), count_in(test, "losses"),
                      test["p"] >= significance_level ? "no significant gain"
                      : test["wins"] > test["losses"] ? "a significant gain"
                                                      : "a significant loss",
                      p_is(test["p"]));
}

}  // namespace

Json parsed_or_text(const std::string& text) {
    const Json json = formats::nested_too_deep(text) ? Json() : try_parse_json(text);
    return json.is_structured() ? json : Json(text);
}

Json describe_model(const Json& metadata) {
    Json card;
    for (const char* key :
         {"design", "teachers", "instances", "required_features", "recipe", "evaluation"}) {
        card[key] = parsed_or_text(text_in(metadata, key));
    }
    const Json recipe = card["recipe"];
    const Json evaluation = card["evaluation"];
    const Json teachers = list_in(card, "teachers");
    const std::size_t instances = list_in(card, "instances").size();
    Json matches = Json::array();
    for (const Json& match : list_in(evaluation, "matches")) {
        Json& shown = matches.emplace_back(Json{{"challenger", text_in(match, "challenger")}});
        shown.update(match_json(match));
        shown["kept"] = member_of(match, "kept") == true;
    }
    const Json test =
        member_of(evaluation, "test").is_object() ? match_json(evaluation["test"]) : Json();
    Json quantities = Json::array();
    for (const Json& quantity : list_in(evaluation, "quantities")) {
        quantities.push_back({{"group", text_in(quantity, "group")},
                              {"name", text_in(quantity, "name")},
                              {"start", number_in(quantity, "start")},
                              {"value", number_in(quantity, "value")}});
    }
    const std::string start = describe_start(recipe);
    return {{"learner", text_in(metadata, "learner")},
            {"design", card["design"]},
            {"domain", text_in(metadata, "domain")},
            {"heuristic_set", text_in(metadata, "heuristic_set")},
            {"required_features", list_in(card, "required_features")},
            {"teachers", teachers},
            {"instances", instances},
            {"start", start},
            {"training", describe_training(recipe, teachers, instances,
                                           !start.ends_with("untrained weights."))},
            {"gain", describe_gain(matches, test, evaluation)},
            {"matches", matches},
            {"test", test},
            {"quantities", quantities},
            {"recipe", recipe},
            {"evaluation", evaluation}};
}

}  // namespace journeyman
