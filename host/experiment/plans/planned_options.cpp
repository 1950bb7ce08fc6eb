#include "plans/planned_options.hpp"

#include <fmt/format.h>

#include <limits>
#include <numeric>
#include <set>

#include "common/text.hpp"
#include "formats/text.hpp"
#include "search/run.hpp"

namespace journeyman {
namespace {

using Type = TomlValue::Type;

// A run's steps travel to the database in one piece.
constexpr std::uint64_t max_record_cap = 5'000'000;
constexpr std::size_t max_budgets = 32;
constexpr double least_time = 1e-9;
constexpr auto longest = static_cast<double>(max_steps);

BudgetOption read_budget(const TomlValue& value, bool in_steps) {
    if (value.type() != Type::table) {
        return {in_steps, in_steps ? static_cast<double>(value.whole(1, max_steps))
                                   : value.number(least_time, longest)};
    }
    value.allow_only({"base", "per_size"});
    const TomlValue* base = value.find("base");
    return {in_steps, base != nullptr ? base->number(0, longest) : 0,
            value.need("per_size").number(least_time, longest)};
}

void read_budgets(const TomlValue& value, bool in_steps, PlannedOptions& options) {
    std::vector<BudgetOption> budgets;
    for (const TomlValue* item : value.items()) {
        const BudgetOption budget = read_budget(*item, in_steps);
        // Then they keep their order on every instance.
        if (!budgets.empty() &&
            (budget.base < budgets.back().base || budget.per_size < budgets.back().per_size ||
             budget.base + budget.per_size == budgets.back().base + budgets.back().per_size)) {
            item->fail("list the budgets from the least to the largest, each once");
        }
        budgets.push_back(budget);
    }
    if (budgets.size() > max_budgets) {
        value.fail(fmt::format("give at most {} budgets", max_budgets));
    }
    options.budget = budgets.back();
    options.further_budgets.assign(budgets.rbegin() + 1, budgets.rend());
}

std::uint64_t read_record_cap(const TomlValue& value) {
    if (value.type() == Type::boolean) {
        return value.boolean() ? default_record_cap : 0;
    }
    return value.whole(max_threads, max_record_cap);
}

}  // namespace

ClockKind read_clock(const TomlValue& value) {
    const std::string clock = formats::lower(value.text());
    if (clock != "wall" && clock != "cpu") {
        value.fail(unknown_name("clock", value.text(), {"wall", "cpu"}));
    }
    return clock == "cpu" ? ClockKind::cpu : ClockKind::wall;
}

PlannedOptions PlannedOptions::with(const PlannedOptions& inner) const {
    PlannedOptions joined = *this;
    const auto prefer = [&](auto... members) {
        ((joined.*members = inner.*members ? inner.*members : this->*members), ...);
    };
    prefer(&PlannedOptions::budget, &PlannedOptions::clock, &PlannedOptions::stall,
           &PlannedOptions::patience, &PlannedOptions::threads, &PlannedOptions::archive_cap,
           &PlannedOptions::record_cap, &PlannedOptions::seeds);
    joined.further_budgets = inner.budget ? inner.further_budgets : further_budgets;
    const auto append = [](std::vector<std::string>& list, const std::vector<std::string>& more) {
        list.insert(list.end(), more.begin(), more.end());
    };
    append(joined.assignments, inner.assignments);
    append(joined.permissions.allowed, inner.permissions.allowed);
    append(joined.permissions.denied, inner.permissions.denied);
    append(joined.tags, inner.tags);
    return joined;
}

PlannedOptions read_planned_options(const TomlValue& table, std::vector<std::string> other_keys) {
    other_keys.insert(other_keys.end(),
                      {"time", "steps", "clock", "seeds", "threads", "stall", "archive_cap",
                       "record", "patience", "set", "allow", "deny", "tags"});
    table.allow_only(other_keys);
    PlannedOptions options;
    const auto read = [&](std::string_view key, auto& term, auto convert) {
        if (const TomlValue* value = table.find(key)) {
            term = std::invoke(convert, *value);
        }
    };
    if (table.find("time") != nullptr && table.find("steps") != nullptr) {
        table.need("steps").fail("give `time` or `steps`, not both");
    }
    for (const bool in_steps : {false, true}) {
        if (const TomlValue* budgets = table.find(in_steps ? "steps" : "time")) {
            read_budgets(*budgets, in_steps, options);
        }
    }
    read("clock", options.clock, read_clock);
    read("seeds", options.seeds, [](const TomlValue& v) {
        return std::make_shared<std::vector<std::uint64_t>>(read_seeds(v));
    });
    read("threads", options.threads, [](const TomlValue& v) { return v.whole(1, max_threads); });
    read("stall", options.stall, [](const TomlValue& v) { return v.number(least_time, longest); });
    read("patience", options.patience, [](const TomlValue& v) { return v.number(0.1, longest); });
    read("archive_cap", options.archive_cap,
         [](const TomlValue& v) { return v.whole(jm::max_objectives, max_steps); });
    read("record", options.record_cap, read_record_cap);
    read("allow", options.permissions.allowed, &TomlValue::texts);
    read("deny", options.permissions.denied, &TomlValue::texts);
    read("tags", options.tags, &TomlValue::texts);
    options.assignments = read_assignments(table);
    return options;
}

std::vector<std::uint64_t> seeds_up_to(std::uint64_t count) {
    std::vector<std::uint64_t> seeds(count);
    std::iota(seeds.begin(), seeds.end(), 1);
    return seeds;
}

std::vector<std::uint64_t> read_seeds(const TomlValue& value) {
    if (value.type() != Type::list) {
        return seeds_up_to(value.whole(1, max_planned_runs));
    }
    std::vector<std::uint64_t> seeds;
    std::set<std::uint64_t> seen;
    for (const TomlValue* item : value.items()) {
        seeds.push_back(item->whole(0, std::numeric_limits<std::int64_t>::max()));
        if (!seen.insert(seeds.back()).second) {
            item->fail(fmt::format("the seed {} is listed twice", seeds.back()));
        }
    }
    return seeds;
}

std::vector<std::pair<std::string, const TomlValue*>> flattened(const TomlValue& table) {
    std::vector<std::pair<std::string, const TomlValue*>> values;
    for (const TomlValue& member : table.members()) {
        if (member.type() != Type::table) {
            values.emplace_back(member.key(), &member);
            continue;
        }
        for (const TomlValue& inner : member.members()) {
            values.emplace_back(member.key() + "." + inner.key(), &inner);
        }
    }
    return values;
}

std::vector<std::string> read_assignments(const TomlValue& table) {
    std::vector<std::string> assignments;
    if (const TomlValue* settings = table.find("set")) {
        for (const auto& [key, value] : flattened(*settings)) {
            if (value->type() == Type::list) {
                value->fail(fmt::format(
                    "`set` takes one value for `{}`; a solver's `grid` tries several", key));
            }
            assignments.push_back(key + "=" + value->spelled());
        }
    }
    return assignments;
}

}  // namespace journeyman
