// Reading, comparing and exchanging stored runs.
#include "binding/call.hpp"
#include "comparison/writing.hpp"
#include "library/compare.hpp"
#include "library/models.hpp"
#include "library/runs.hpp"

namespace journeyman::python {
namespace {

RunFilter filter_in(const Json& options) {
    return {member<Texts>(options, "tags"),
            options["domain"],
            options["solver"],
            {},
            options["stage"],
            checked_origin(member(options, "origin"))};
}

ComparisonFilter comparison_filter_in(const Json& options) {
    return {"", options["stage"], member<Texts>(options, "tags"), member(options, "control")};
}

// Numbers stay in arrays, since a table of steps has millions.
class Column {
public:
    void add(const Statement& row, int column) {
        const Statement::Type type = row.type(column);
        if (type == Statement::Type::text) {
            const std::string text = row.text(column);
            nb::object& shared = texts_[text];
            shared = shared ? shared : to_python(std::string_view(text));
            objects_.resize(reals_.size(), nb::none());
            objects_.push_back(shared);
        }
        if (type == Statement::Type::integer && integers_.size() == reals_.size()) {
            integers_.push_back(row.integer(column));
        }
        reals_.push_back(type == Statement::Type::text ? 0 : row.real(column));
    }

    // With NumPy's name for its type, which is empty for a list.
    nb::tuple finish(const std::string& name) {
        if (!objects_.empty()) {
            objects_.resize(reals_.size(), nb::none());
            return nb::make_tuple(name, "", objects_);
        }
        return integers_.size() == reals_.size() ? nb::make_tuple(name, "i8", bytes_of(integers_))
                                                 : nb::make_tuple(name, "f8", bytes_of(reals_));
    }

private:
    std::vector<double> reals_;
    std::vector<std::int64_t> integers_;  // Until the first value that is none.
    std::vector<nb::object> objects_;
    std::map<std::string, nb::object> texts_;
};

nb::list read_columns(const Json& database, const std::string& table, const Json& options) {
    nb::list finished;
    const auto named = optional_member<std::vector<std::int64_t>>(options, "runs");
    read_stored_table(database, table, filter_in(options), named, [&](Statement& row) {
        std::vector<Column> columns(row.columns());
        while (row.next()) {
            for (int column = 0; column < std::ssize(columns); ++column) {
                columns[column].add(row, column);
            }
        }
        for (int column = 0; column < std::ssize(columns); ++column) {
            finished.append(std::exchange(columns[column], {}).finish(row.name(column)));
        }
    });
    return finished;
}

Json compare_for_python(const Json& prefix, const Json& options) {
    const nb::gil_scoped_release released;
    const TableChoice tables{options["instances"], member(options, "table")};
    const std::vector<Comparison> comparisons = compare_and_save(
        prefix, options["database"], comparison_filter_in(options), options["out"], tables);
    Json outcome{{"warnings", warnings_of(comparisons)}};
    for (const Comparison& comparison : comparisons) {
        outcome["comparisons"].push_back(to_json(comparison));
        outcome["texts"].push_back(to_plain_text({&comparison, 1}, tables));
    }
    return outcome;
}

void report_for_python(const Registry& registry, const Json& options) {
    const nb::gil_scoped_release released;
    report(registry, {options["database"], options["out"], comparison_filter_in(options),
                      optional_member<std::string>(options, "title")});
}

std::uint64_t export_for_python(const Json& prefix, Call& call, const Json& options) {
    const nb::gil_scoped_release released;
    return export_runs(prefix,
                       {options["database"], options["out"], options["format"], options["table"],
                        filter_in(options)},
                       call.warn())
        .count;
}

Json import_for_python(const Registry& registry, Call& call, const Json& options) {
    const nb::gil_scoped_release released;
    const ImportSummary summary =
        import_runs(registry, {member<Texts>(options, "tables"),
                               options["database"],
                               {options["domain"], member<Texts>(options, "assignments"),
                                member<Texts>(options, "instances")},
                               member<Texts>(options, "roles"),
                               options["solver"],
                               member<Texts>(options, "tags"),
                               {member<Texts>(options, "columns")},
                               member<std::set<std::string>>(options, "relocated")});
    std::ranges::for_each(summary.warnings, call.warn());
    return import_json(summary);
}

Json merge_for_python(const Json& database, const Json& sources) {
    const nb::gil_scoped_release released;
    const Merged merged = merge_runs(database, sources.get<Texts>());
    return {{"added", merged.added}, {"known", merged.known}};
}

}  // namespace

void bind_store(nb::module_& module) {
    module.def("read_table", read_columns);
    module.def("compare", compare_for_python);
    module.def("report", report_for_python);
    module.def("show_model",
               [](const Json& path, const Json& against) { return show_model(path, against); });
    module.def("export_runs", export_for_python);
    module.def("import_runs", import_for_python);
    module.def("merge_runs", merge_for_python);
    module.def("show_run",
               [](const Json& database, std::int64_t run) { return show_run(database, run); });
    module.def("save_stored_solution",
               [](const Json& prefix, const Json& database, std::int64_t run, std::size_t number,
                  const Json& path) { save_stored_solution(prefix, database, run, number, path); });
    module.def("remove_runs", [](const Json& database, const Json& filter,
                                 std::vector<std::int64_t> named, bool dry_run) {
        return remove_runs(database, filter_in(filter), std::move(named), dry_run).runs;
    });
}

}  // namespace journeyman::python
