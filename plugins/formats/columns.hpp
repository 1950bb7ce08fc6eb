// Which column of a table serves as what: by its heading, or as the `columns` parameter says.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/table.hpp"

namespace formats {

jm_parameter columns_parameter();

struct Role {
    std::string name;
    std::string keys;  // Of the headings that give it, separated by '|'.
    // Of several columns with these keys the earliest key counts. Otherwise several are refused.
    bool ranked = false;
    // Whether there are further roles with this name and a suffix, such as demand_volume.
    bool has_suffixes = false;
};

// The role of a column that only passes through.
inline constexpr std::string_view no_role = "none";

struct ColumnRole {
    std::string column;  // As the parameter refers to it.
    std::string role;
};

// The line of a summary that lists them. `others` introduces those without a role.
std::string describe_columns(const std::vector<ColumnRole>& columns, std::string_view others,
                             std::string_view noun = "columns");

struct ColumnRequest {
    std::vector<Role> roles;
    std::string_view setting;   // Of `columns`.
    std::string_view expected;  // As for Table.
    std::string_view instance;
    bool several_tables = false;             // Then a column that is set aside may be in another.
    std::string_view parameter = "columns";  // Whose value `setting` is.
};

class Columns {
public:
    Columns(jm::File file, ColumnRequest request);

    const Table& table() const { return table_; }
    int size() const { return static_cast<int>(uses_.size()); }

    bool offers(std::string_view role) const;
    std::optional<int> find(std::string_view role) const;
    // Empty for none.
    const std::string& role(int column) const { return uses_[column].role; }
    // Whether the user has said what becomes of it.
    bool settled(int column) const { return uses_[column].settled; }
    // The one in the parameter, or else in the heading.
    const std::string& unit(int column) const { return uses_[column].unit; }

    // Gives the role to this column, or to none.
    void assign(std::string_view role, std::optional<int> column);

    // The heading in quotes, for messages.
    std::string mention(int column) const;
    // The option for a shell, with the user's pairs and these roles by column.
    std::string setting_with(const std::map<int, std::string>& roles) const;
    std::vector<ColumnRole> roles() const;

private:
    struct Use {
        std::string role;
        std::string unit;
        bool settled = false;
        std::string written;  // The role as the user gave it.
    };

    void apply_setting();
    void apply_pair(std::string_view heading, std::string_view role);
    void apply_headings(const Role& role);
    [[noreturn]] void refuse_both(int first, int second, std::string_view role) const;
    std::optional<int> column_called(std::string_view heading) const;
    std::string reference(int column) const;

    ColumnRequest request_;
    Table table_;
    std::vector<Use> uses_;
};

// The table's headings, for messages.
std::string list_headings(const Table& table);

}  // namespace formats
