#include "exchange/problems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "common/text.hpp"
#include "formats/text.hpp"
#include "store/exchange_queries.hpp"
#include "store/run_reader.hpp"
#include "store/sources.hpp"

namespace journeyman {
namespace {

namespace fs = std::filesystem;
using formats::folded;
using formats::in_quotes;
using Texts = std::vector<std::string>;

constexpr std::size_t longest_list = 400;

// The ways to name an instance by its files, in folded case.
Texts names_of_files(const Texts& paths, const std::string& suffix = "") {
    Texts names;
    for (const fs::path path : paths) {
        names.push_back(path.filename());
    }
    return {folded(joined_stems(paths) + suffix), folded(join(names, "+") + suffix),
            folded(join(paths, "+") + suffix)};
}

[[noreturn]] void refuse_ambiguous(const std::string& name, const Texts& candidates) {
    throw BadInput(fmt::format(
        "{} names several problems: {}; choose with --domain, --set or --instances, or by a path",
        in_quotes(name), formats::shortened(join(candidates, "; "), longest_list)));
}

}  // namespace

ProblemFinder::ProblemFinder(const Registry& registry, Database& database, ProblemOptions options)
    : registry_(registry), database_(database), options_(std::move(options)) {
    if (!options_.domain.empty()) {
        options_.domain = registry.domain(options_.domain).name();
    }
    std::set<fs::path> seen;
    std::erase_if(options_.instances, [&](const std::string& path) {
        std::error_code absent;
        if (!fs::is_regular_file(path, absent)) {
            throw BadInput(path + ": no such instance file");
        }
        return !seen.insert(fs::canonical(path)).second;
    });
    read_stored();
}

void ProblemFinder::read_stored() {
    for (Statement row = select_problem_runs(database_); row.next();) {
        const Json run = read_run(database_, row.integer(1));
        const std::string label = run["domain_settings"].value("instance", "");
        Stored& stored = stored_[row.text(0)];
        stored.run = stored.run == 0 ? row.integer(1) : std::min(stored.run, row.integer(1));
        stored.names.push_back(run["instance"]);
        std::ranges::copy(names_of_files(run["files"], label.empty() ? "" : "#" + label),
                          std::back_inserter(stored.file_names));
    }
    for (Statement row = select_planned_names(database_); row.next();) {
        if (const auto stored = stored_.find(row.text(0)); stored != stored_.end()) {
            stored->second.names.push_back(row.text(1));
        }
    }
}

NamedProblem& ProblemFinder::find(const ImportedRow& imported_row, const fs::path& folder) {
    const std::string domain =
        imported_row.domain.empty() ? options_.domain : formats::lower(imported_row.domain);
    NamedProblem*& problem =
        found_[{imported_row.instance, domain, imported_row.problem_hash, folder}];
    if (problem == nullptr && !stored_.contains(imported_row.problem_hash)) {
        problem = among_files(imported_row.instance, domain, folder);
        problem = problem != nullptr ? problem : among_given(imported_row.instance, domain);
    }
    problem = problem != nullptr ? problem : among_stored(imported_row, domain);
    if (problem == nullptr) {
        refuse_unknown(imported_row.instance);
    }
    if (!imported_row.problem_hash.empty() &&
        problem->description.columns["problem_hash"] != imported_row.problem_hash) {
        throw BadInput(fmt::format(
            "{} is not the problem of this row's problem_hash: its files or its settings differ",
            in_quotes(imported_row.instance)));
    }
    return *problem;
}

// One file, or several parted by '+'. Empty unless all are there.
Texts ProblemFinder::files_named(const std::string& name, const fs::path& folder) const {
    if (std::error_code absent; fs::is_regular_file(folder / name, absent)) {
        return {folder / name};
    }
    Texts paths;
    std::ranges::copy_if(options_.instances, std::back_inserter(paths),
                         [wanted = folded(name)](const std::string& path) {
                             return contains(names_of_files({path}), wanted);
                         });
    if (paths.size() > 1) {
        refuse_ambiguous(name, paths);
    }
    const Texts parts = jm::split(name, '+');
    if (!paths.empty() || parts.size() < 2 || parts.size() > jm::max_objectives) {
        return paths;
    }
    for (const std::string& part : parts) {
        std::ranges::copy(files_named(std::string(formats::trim(part)), folder),
                          std::back_inserter(paths));
    }
    return paths.size() == parts.size() ? paths : Texts{};
}

NamedProblem* ProblemFinder::among_files(const std::string& name, const std::string& domain,
                                         const fs::path& folder) {
    Texts paths = files_named(name, folder);
    Texts label;
    if (const std::size_t mark = name.rfind('#'); paths.empty() && mark != std::string::npos) {
        paths = files_named(name.substr(0, mark), folder);
        label = {"instance=" + name.substr(mark + 1)};
    }
    return paths.empty() ? nullptr : &keep(open(domain, read_files(paths), label));
}

NamedProblem* ProblemFinder::among_given(const std::string& name, const std::string& domain) {
    Texts& names = given_names_[domain];
    while (names.size() < options_.instances.size()) {
        try {
            names.push_back(
                open(domain, {read_file(options_.instances[names.size()])}, {})->name());
        } catch (const BadInput& bad) {
            // It may be a part of an instance, hold many, or be another row's domain's.
            given_failure_ = bad.what();
            names.emplace_back();
        }
    }
    Texts paths;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (folded(names[index]) == folded(name)) {
            paths.push_back(options_.instances[index]);
        }
    }
    if (paths.size() > 1) {
        refuse_ambiguous(name, paths);
    }
    return paths.empty() ? nullptr : &keep(open(domain, read_files(paths), {}));
}

NamedProblem* ProblemFinder::among_stored(const ImportedRow& imported_row,
                                          const std::string& domain) {
    const std::string wanted = folded(imported_row.instance);
    const bool by_hash = stored_.contains(imported_row.problem_hash);
    std::vector<Json> exact;
    std::vector<Json> alike;
    for (const auto& [hash, stored] : stored_) {
        const bool named = contains(stored.file_names, wanted) ||
                           std::ranges::find(stored.names, wanted, folded) != stored.names.end();
        if (by_hash ? hash != imported_row.problem_hash : !named) {
            continue;
        }
        Json run = read_run(database_, stored.run);
        if (by_hash || ((domain.empty() || run["domain"] == domain) && has_settings(run))) {
            (contains(stored.names, imported_row.instance) ? exact : alike)
                .push_back(std::move(run));
        }
    }
    const std::vector<Json>& runs = exact.empty() ? alike : exact;
    if (runs.size() > 1) {
        Texts candidates;
        for (const Json& run : runs) {
            candidates.push_back(fmt::format("that of run {} ({}, {})", to_text(run["id"]),
                                             run["domain"].get<std::string>(), join(run["files"])));
        }
        refuse_ambiguous(imported_row.instance, candidates);
    }
    if (runs.empty()) {
        return nullptr;
    }

    const Json run = read_run_in_full(database_, runs.front()["id"]);
    RunConfiguration description{"", Json::object(), Json::array()};
    for (const char* column : {"instance", "instance_hash", "dimension", "files", "file_hashes",
                               "problem_hash", "domain", "domain_settings"}) {
        if (!run[column].is_null()) {
            description.columns[column] = run[column];
        }
    }
    for (const Json& info : run["objective_info"]) {
        description.objectives.push_back(Json::array({info["name"], info["unit"], info["sense"]}));
    }
    return &problems_.try_emplace(run["problem_hash"], std::move(description)).first->second;
}

bool ProblemFinder::has_settings(const Json& run) const {
    if (options_.assignments.empty()) {
        return true;
    }
    const Plugin& domain = registry_.domain(run["domain"].get<std::string>());
    Settings settings(domain.parameters());
    assign(options_.assignments, {{"domain", &settings}});
    return std::ranges::all_of(settings.entries(), [&](const Settings::Entry& entry) {
        return !entry.given || entry.parameter.search_only ||
               run["domain_settings"].value(entry.parameter.key, "") == stored_value(entry);
    });
}

const Instance& ProblemFinder::load(NamedProblem& problem) {
    if (problem.instance) {
        return *problem.instance;
    }
    const Json& columns = problem.description.columns;
    std::string cause = "its files and settings now make another problem";
    try {
        const Plugin& domain = registry_.domain(columns["domain"].get<std::string>());
        auto instance = std::make_shared<Instance>(
            stored_instance(database_, domain, columns, options_.assignments));
        if (describe_problem(*instance).columns["problem_hash"] == columns["problem_hash"]) {
            return *(problem.instance = std::move(instance));
        }
    } catch (const BadInput& bad) {
        cause = bad.what();
    }
    throw BadInput(fmt::format(
        "the database alone cannot verify solutions of {} ({}); give its files with --instances "
        "and its settings with --set",
        in_quotes(columns["instance"].get<std::string>()), cause));
}

std::shared_ptr<const Instance> ProblemFinder::open(const std::string& domain,
                                                    const std::vector<InputFile>& files,
                                                    Texts assignments) const {
    const Plugin& plugin = choose_domain(registry_, domain, files);
    Settings settings(plugin.parameters());
    assignments.insert(assignments.begin(), options_.assignments.begin(),
                       options_.assignments.end());
    assign(assignments, {{"domain", &settings}});
    return std::make_shared<Instance>(plugin, files, std::move(settings));
}

NamedProblem& ProblemFinder::keep(std::shared_ptr<const Instance> instance) {
    const RunConfiguration description = describe_problem(*instance);
    NamedProblem& problem =
        problems_.try_emplace(description.columns["problem_hash"], description).first->second;
    problem.instance = std::move(instance);
    return problem;
}

void ProblemFinder::refuse_unknown(const std::string& name) const {
    std::set<std::string> known;
    for (const fs::path path : options_.instances) {
        known.insert(path.stem());
    }
    for (const auto& [hash, stored] : stored_) {
        known.insert(stored.names.begin(), stored.names.end());
    }
    const std::string cause =
        known.contains(name)
            ? fmt::format("the database has {} only with another domain or other settings",
                          in_quotes(name))
            : unknown_name("instance", formats::shortened(name, 100), {known.begin(), known.end()});
    throw BadInput(fmt::format(
        "{}. Give its file with --instances, or as a path from the table's folder{}",
        formats::shortened(cause, longest_list),
        given_failure_.empty() ? "" : ". One of --instances does not load: " + given_failure_));
}

}  // namespace journeyman
