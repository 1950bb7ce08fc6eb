#include "comparison/stored_runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"
#include "search/barrier.hpp"
#include "store/comparison_queries.hpp"
#include "store/run_reader.hpp"

namespace journeyman {
namespace {

using TextsByKey = std::map<std::string, std::string>;

// Without the members that are null.
TextsByKey texts_of(const Json& object) {
    TextsByKey texts;
    for (const auto& member : object.items()) {
        const Json& value = member.value();
        if (value.is_number()) {
            texts[member.key()] = fmt::format("{}", value.get<double>());
        } else if (!value.is_null()) {
            texts[member.key()] = value.is_string() ? value.get<std::string>() : to_text(value);
        }
    }
    return texts;
}

std::string take(TextsByKey& texts, const std::string& key) {
    const auto node = texts.extract(key);
    return node ? node.mapped() : "";
}

Json take_json(TextsByKey& texts, const std::string& key) {
    const std::string text = take(texts, key);
    return text.empty() ? Json() : parse_json(text);
}

std::string budget_in_words(TextsByKey traits) {
    std::vector<std::string> parts;
    if (traits.contains("time")) {
        parts.push_back(traits["time"] + (traits["clock"] == "cpu" ? " s of CPU time" : " s"));
    }
    for (const std::string key : {"steps", "threads"}) {
        if (traits.contains(key) && (key == "steps" || traits[key] != "1")) {
            parts.push_back(traits[key] + " " + key);
        }
    }
    for (const std::string key : {"stall", "target"}) {
        if (traits.contains(key)) {
            parts.push_back(key + " " + traits[key]);
        }
    }
    return parts.empty() && traits.contains("clock") ? "no limit" : join(parts);
}

RunSetup read_setup(const std::string& text) {
    RunSetup setup;
    TextsByKey& traits = setup.traits;
    // The model's file name may not be UTF-8, which the parser would refuse.
    traits = texts_of(parse_json(as_utf8(text)));
    setup.solver = take(traits, "solver");
    setup.domain = take(traits, "domain");
    setup.model_file = take(traits, "model_file");
    setup.model_hash = traits.contains("model") ? traits["model"] : "";
    setup.budget = budget_in_words(traits);
    setup.repeats_exactly = traits.contains("steps");
    if (const auto amount = traits.find(setup.repeats_exactly ? "steps" : "time");
        amount != traits.end()) {
        setup.amount = formats::to_number(amount->second).value_or(no_value);
    }
    const Json granted = take_json(traits, "grants");
    std::vector<std::string> grants(granted.begin(), granted.end());
    traits["grants"] = grants.empty() ? "none" : join(grants, "+");
    std::erase_if(grants, is_search_feature);
    setup.instance_grants = grants.empty() ? "none" : join(grants, "+");
    for (const std::string role : {"solver", "domain", "decomposer"}) {
        const TextsByKey settings = texts_of(take_json(traits, role + "_settings"));
        for (const auto& [key, value] : settings) {
            traits[traits.contains(key) ? fmt::format("{}.{}", role, key) : key] = value;
        }
        if (role == "domain") {
            setup.domain_settings = settings;
        }
    }
    return setup;
}

StoredRun read_row(const Statement& row) {
    StoredRun run;
    run.finished = row.text(1) == "finished";
    run.ended = row.text(1) != "unfinished";
    run.origin = row.text(2);
    run.identity = row.text(3);
    run.name = row.text(4);
    run.instance = row.text(5);
    run.instance_hash = row.text(6);
    run.problem_hash = row.text(7);
    ComparedRun& result = run.result;
    result.id = row.integer(0);
    if (row.type(8) != Statement::Type::null) {
        result.seed = row.integer(8);
    }
    result.seconds = row.real(9);
    result.steps = row.real(10);
    if (!run.finished) {
        result.status = ComparedRun::Status::failed;
    } else if (std::isfinite(row.real(11))) {
        result.value = row.real(11);
    } else {
        result.status = ComparedRun::Status::infeasible;
    }
    return run;
}

}  // namespace

StoredRuns::StoredRuns(Database& database, const std::vector<std::string>& tags) {
    std::vector<std::int64_t> tagged;
    if (!tags.empty()) {
        RunFilter filter;
        filter.tags = tags;
        tagged = find_runs(database, filter);
    }
    for (Statement row = select_compared_runs(database); row.next();) {
        if (!tags.empty() && !std::ranges::binary_search(tagged, row.integer(0))) {
            continue;
        }
        const auto [setup, is_new] = setups_.try_emplace(row.text(12));
        try {
            if (is_new) {
                setup->second = read_setup(setup->first);
            }
        } catch (const Json::exception&) {
            throw BadInput(fmt::format("{}: the settings or grants of run {} are damaged",
                                       database.path(), row.integer(0)));
        }
        StoredRun& run = runs_.emplace_back(read_row(row));
        run.setup = &setup->second;
        run.result.budget = run.setup->amount;
        run.result.budget_in_steps = run.setup->repeats_exactly;
    }
    for (const StoredRun& run : runs_) {
        const StoredRun*& chosen = by_identity_[run.identity];
        if (chosen == nullptr || !chosen->finished) {
            chosen = &run;
        }
    }
}

const StoredRun& StoredRuns::operator[](const ComparedRun& run) const {
    return *std::ranges::lower_bound(runs_, run.id, {},
                                     [](const StoredRun& stored) { return stored.result.id; });
}

const StoredRun* StoredRuns::with_identity(const std::string& identity) const {
    const auto found = by_identity_.find(identity);
    return found == by_identity_.end() ? nullptr : found->second;
}

}  // namespace journeyman
