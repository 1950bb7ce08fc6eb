// The facts about each visit that every output shows, as rows of one table.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "routing/files/metadata.hpp"
#include "routing/files/trip.hpp"

namespace routing {

class Sheet {
public:
    using Cell = std::variant<std::string, double>;
    enum class Places { shown, hidden };

    Sheet(const Problem& problem, const Metadata& metadata, Places places);

    // All differ, from each other and from those that outputs add: route, position, vehicle and
    // reason.
    const std::vector<std::string>& headings() const { return headings_; }
    std::vector<Cell> row(const Waypoint& visit) const { return cells(visit, true); }
    // What only a visit has is blank.
    std::vector<Cell> unserved_row(int customer) const { return cells({customer}, false); }

private:
    std::vector<Cell> cells(const Waypoint& visit, bool served) const;

    const Problem& problem_;
    const Metadata& metadata_;
    bool places_;
    std::vector<std::string> headings_;
};

}  // namespace routing
