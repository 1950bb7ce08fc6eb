#include "routing/files/load_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "formats/text.hpp"
#include "formats/unused_columns.hpp"
#include "routing/files/amounts.hpp"

namespace routing {
namespace {

// "Demand weight (kg)" has the name weight and the unit kg, and "Capacity (kg)" the unit alone.
struct LoadHeading {
    LoadHeading(const formats::Columns& columns, int index)
        : column(index), unit(columns.unit(index)), has_role(!columns.role(index).empty()) {
        const formats::Heading written = columns.settled(index)
                                             ? formats::Heading(columns.role(index))
                                             : columns.table().headings()[index];
        for (const std::string& word : jm::split(written.key, '_')) {
            if (!formats::among(word,
                                "demand|demands|capacity|cap|max|load|payload|quantity|qty|"
                                "in|of|total|vehicle")) {
                name += (name.empty() ? "" : "_") + word;
            }
        }
    }

    const std::string& label() const { return name.empty() ? unit : name; }

    int column;
    std::string name;
    std::string unit;
    bool has_role;
};

bool same_word(const std::string& a, const std::string& b) {
    return !a.empty() && !b.empty() && !units_differ(a, b);
}

// Whether each is known to be a weight, a volume or pallets, and not the same.
bool dimensions_differ(const LoadHeading& a, const LoadHeading& b) {
    const auto dimension = [](const LoadHeading& load) {
        for (const std::string_view words :
             {"weight|mass|kg|kgs|t|lb|lbs", "volume|m3|cbm|l", "pallets|pallet"}) {
            if (formats::among(load.label(), words)) {
                return words;
            }
        }
        return std::string_view();
    };
    return !dimension(a).empty() && !dimension(b).empty() && dimension(a) != dimension(b);
}

std::vector<LoadHeading> load_headings(const formats::Columns& columns, std::string_view stem,
                                       bool with_unused) {
    std::vector<LoadHeading> found;
    for (int column = 0; column < columns.size(); ++column) {
        if (is_load_role(columns.role(column), stem) ||
            (with_unused && columns.role(column).empty() && !columns.settled(column))) {
            found.emplace_back(columns, column);
        }
    }
    return found;
}

class LoadPairs {
public:
    LoadPairs(formats::Columns& stops, const formats::Columns* fleet)
        : stops_(stops), fleet_(fleet), demands_(load_headings(stops, "demand", true)) {
        if (fleet != nullptr) {
            capacities_ = load_headings(*fleet, "capacity", false);
        }
    }

    std::vector<LoadColumns> find(jm::Sink warn) {
        using Side = const LoadHeading&;
        match([](Side d, Side c) {
            return same_word(d.name, c.name) && !units_differ(d.unit, c.unit);
        });
        match([](Side d, Side c) {
            return same_word(d.name, c.label()) || (d.has_role && same_word(d.label(), c.name));
        });
        match([](Side d, Side c) {
            return same_word(d.unit, c.unit) && (d.name.empty() || c.name.empty());
        });
        match([](Side d, Side c) { return d.has_role && d.label().empty() && c.label().empty(); });
        std::erase_if(demands_, [](Side demand) { return !demand.has_role; });
        if (demands_.size() == 1 && capacities_.size() == 1) {
            match([&](Side d, Side c) {
                return (d.name.empty() || c.name.empty() || stops_.role(d.column) == "demand") &&
                       !dimensions_differ(d, c);
            });
        }
        add_unmatched(warn);
        std::ranges::stable_sort(pairs_, {}, [&](const LoadColumns& pair) {
            return stops_.role(pair.demand) == "demand" ? -1 : pair.demand;
        });
        return std::move(pairs_);
    }

private:
    void match(const std::function<bool(const LoadHeading&, const LoadHeading&)>& fits) {
        std::erase_if(capacities_, [&](const LoadHeading& capacity) {
            const auto demand = std::ranges::find_if(
                demands_, [&](const LoadHeading& own) { return fits(own, capacity); });
            if (demand == demands_.end()) {
                return false;
            }
            std::string name = !demand->name.empty() || capacity.label().empty() ? demand->label()
                                                                                 : capacity.label();
            while (std::ranges::count(pairs_, name, &LoadColumns::name) > 0 ||
                   (!demand->has_role && (name.empty() || stops_.find("demand_" + name)))) {
                name += formats::lower(formats::column_letters(demand->column));
            }
            if (!demand->has_role) {
                stops_.assign("demand_" + name, demand->column);
            }
            pairs_.push_back({name, demand->column, capacity.column});
            demands_.erase(demand);
            return true;
        });
    }

    // One demand may be left to the parameter `capacity`.
    void add_unmatched(jm::Sink warn) {
        for (const LoadHeading& demand : demands_) {
            const bool plain = stops_.role(demand.column) == "demand";
            if (!capacities_.empty() || (!plain && (demands_.size() > 1 || !pairs_.empty()))) {
                stops_.table().fail(
                    fmt::format("the column {} holds a load that nothing limits; give {} a column "
                                "capacity{}{}, "
                                "or set it aside with {}",
                                stops_.mention(demand.column),
                                fleet_ != nullptr ? "the fleet" : "--set fleet=FILE with",
                                demand.label().empty() ? "" : "_", demand.label(),
                                stops_.setting_with({{demand.column, "none"}})));
            }
            pairs_.push_back({demand.name, demand.column});
        }
        for (const LoadHeading& capacity : capacities_) {
            warn(fmt::format("{}: the column {} limits nothing, since the stops have no demand{}{}",
                             fleet_->table().file_name(), fleet_->mention(capacity.column),
                             capacity.label().empty() ? "" : "_", capacity.label()));
        }
        if (pairs_.size() > max_loads) {
            stops_.table().fail(fmt::format("the table has {} kinds of load; the limit is {}",
                                            pairs_.size(), max_loads));
        }
    }

    formats::Columns& stops_;
    const formats::Columns* fleet_;
    std::vector<LoadHeading> demands_;  // These two hold what is not paired yet.
    std::vector<LoadHeading> capacities_;
    std::vector<LoadColumns> pairs_;
};

}  // namespace

bool is_load_role(std::string_view role, std::string_view stem) {
    return role.starts_with(stem) && (role.size() == stem.size() || role[stem.size()] == '_');
}

std::vector<LoadColumns> pair_loads(formats::Columns& stops, const formats::Columns* fleet,
                                    jm::Sink warn) {
    // As demand_id is.
    for (int column = 0; column < stops.size(); ++column) {
        if (stops.role(column).starts_with("demand_") && !stops.settled(column) &&
            !formats::may_hold_amounts(stops.table(), column)) {
            stops.assign(std::string(stops.role(column)), std::nullopt);
        }
    }
    return LoadPairs(stops, fleet).find(warn);
}

}  // namespace routing
