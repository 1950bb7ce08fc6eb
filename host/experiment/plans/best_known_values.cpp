

#include "common/table.hpp"
#include "formats/text.hpp"
#include "fronts/formats.hpp"
#include "plans/entries.hpp"

namespace journeyman {
namespace {

using Type = TomlValue::Type;

constexpr double most = max_objective_magnitude;

std::string key_of(const std::string& heading) { return formats::Heading(heading).key; }

// `value` names a column, or gives the weights of several. Rows without a value are passed over.
std::map<std::string, double> read_best_from_file(const TomlValue& source, const PlanPaths& paths) {
    source.allow_only({"file", "name", "value"});
    const std::string name_key = key_of(source.text_or("name", "instance"));
    std::vector<std::pair<std::string, double>> weights;
    if (const TomlValue* value = source.find("value"); value && value->type() == Type::table) {
        for (const TomlValue& member : value->members()) {
            weights.emplace_back(key_of(member.key()), member.number(-most, most));
        }
    }
    if (weights.empty()) {
        weights.emplace_back(key_of(source.text_or("value", "best_known")), 1);
    }
    std::vector<std::string> keys{name_key};
    for (const auto& [key, weight] : weights) {
        keys.push_back(key);
    }

    const Table table = read_table(paths.path(source.need("file")), keys);
    const int names = required_column(table, name_key);
    std::map<std::string, double> best;
    for (int row = 0; row < table.rows(); ++row) {
        double sum = 0;
        bool given = true;
        for (const auto& [key, weight] : weights) {
            const int column = required_column(table, key);
            given = given && !table.text(row, column).empty();
            sum += given ? weight * table.number(row, column) : 0;
        }
        if (given && table.text(row, names).empty()) {
            table.fail(row, names, "the instance's name is missing");
        }
        if (given &&
            best.emplace(formats::lower(plain_text(table, row, names)), sum).first->second != sum) {
            table.fail(row, names, "this instance has another value in an earlier row");
        }
    }
    return best;
}

void read_best_known(const TomlValue& value, const PlanPaths& paths, BestKnownValues& best_values) {
    if (value.type() != Type::table) {
        best_values.best_known = value.number(-most, most);
    } else if (const TomlValue* file = value.find("file"); file && file->type() == Type::text) {
        best_values.best_by_name = read_best_from_file(value, paths);
    } else {
        for (const TomlValue& member : value.members()) {
            best_values.best_by_name[formats::lower(member.key())] = member.number(-most, most);
        }
    }
}

Front read_known_front(const TomlValue& source, const PlanPaths& paths) {
    ColumnChoice choice{{}, "`known_front = { file = ..., columns = [...] }`"};
    const TomlValue* file = &source;
    if (source.type() == Type::table) {
        source.allow_only({"file", "columns"});
        file = &source.need("file");
        for (const TomlValue* column : source.need("columns").items()) {
            choice.names.push_back(column->spelled());
        }
        choice.option = "`columns`";
    }
    return read_front(read_file(paths.path(*file)), Keep::points, choice);
}

std::vector<double> read_numbers(const TomlValue* list, double least) {
    std::vector<double> numbers;
    if (list != nullptr) {
        for (const TomlValue* item : list->items()) {
            numbers.push_back(item->number(least, most));
        }
    }
    return numbers;
}

}  // namespace

BestKnownValues read_best_known_values(const TomlValue& table, const PlanPaths& paths) {
    BestKnownValues best_values;
    if (const TomlValue* best = table.find("best_known")) {
        read_best_known(*best, paths, best_values);
    }
    if (const TomlValue* file = table.find("known_front")) {
        const Front front = read_known_front(*file, paths);
        for (std::size_t row = 0; row < front.points.size(); ++row) {
            std::vector<double>& point = best_values.known_front.emplace_back();
            for (std::size_t k = 0; k < front.width(); ++k) {
                point.push_back(front.natural(row, k));
            }
        }
    }
    best_values.reference = read_numbers(table.find("reference"), -most);
    best_values.scale = read_numbers(table.find("scale"), 1 / most);
    if (best_values.reference.empty() && !best_values.scale.empty()) {
        table.need("scale").fail("`scale` gives the units of a `reference`, which is missing");
    }
    return best_values;
}

}  // namespace journeyman
