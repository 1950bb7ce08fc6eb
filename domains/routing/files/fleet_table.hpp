// A table with a row for each kind of vehicle.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "formats/columns.hpp"
#include "routing/files/amounts.hpp"
#include "routing/files/raw_instance.hpp"
#include "routing/files/time_units.hpp"

namespace routing {

// How plainly a sheet of a workbook is one. See formats::SheetFit.
int fit_of_fleet(const formats::Heading& name, jm::File first_rows);

class FleetTable {
public:
    // The position of the stop that a text names.
    using FindStop = std::function<std::optional<int>(std::string_view)>;

    FleetTable(jm::File file, const jm::Settings& settings);

    const formats::Columns& columns() const { return columns_; }

    // Gives the source its fleet, as yet without capacities and shifts.
    void read(const FindStop& find, const TimeSettings& times, RawInstance& source) const;
    // Adds a capacity to each kind, for a load in this unit. Without a column all are blank.
    void add_capacities(std::optional<int> column, std::string_view unit,
                        RawInstance& source) const;

private:
    void find_further_columns();
    void refuse_unused_columns(const FindStop& find) const;
    std::string_view cell(int row, std::string_view role) const;
    Amounts amounts(std::string_view role, std::string_view blanks) const;
    std::vector<std::string> read_names() const;
    int read_count(int row) const;
    int read_place(int row, std::string_view role, const FindStop& find) const;
    std::vector<std::optional<double>> read_durations(const TimeSettings& times) const;
    double metres_of(std::string_view role, const Amounts& read) const;

    formats::Columns columns_;
    const formats::Table& table_;
};

}  // namespace routing
