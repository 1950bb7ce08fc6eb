// Finds the problem that a table's row names.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "exchange/imported_rows.hpp"
#include "store/run_description.hpp"

namespace journeyman {

struct NamedProblem {
    RunConfiguration description;
    // A problem that the database has is loaded only once a solution needs it.
    std::shared_ptr<const Instance> instance;
};

struct ProblemOptions {
    std::string domain;  // For rows that name none.
    std::vector<std::string> assignments;
    std::vector<std::string> instances;  // Paths.
};

// Looks for a file of that name, then among the given instances, then in the database.
class ProblemFinder {
public:
    ProblemFinder(const Registry& registry, Database& database, ProblemOptions options);

    // Paths are relative to `folder`. Throws BadInput for an unknown or an ambiguous name.
    NamedProblem& find(const ImportedRow& imported_row, const std::filesystem::path& folder);
    const Instance& load(NamedProblem& problem);

    // All that were found, by their hashes.
    const std::map<std::string, NamedProblem>& problems() const { return problems_; }

private:
    using Texts = std::vector<std::string>;

    struct Stored {
        std::int64_t run = 0;  // Its first.
        Texts names;
        Texts file_names;
    };

    void read_stored();
    Texts files_named(const std::string& name, const std::filesystem::path& folder) const;
    NamedProblem* among_files(const std::string& name, const std::string& domain,
                              const std::filesystem::path& folder);
    NamedProblem* among_given(const std::string& name, const std::string& domain);
    NamedProblem* among_stored(const ImportedRow& imported_row, const std::string& domain);
    bool has_settings(const Json& run) const;
    std::shared_ptr<const Instance> open(const std::string& domain,
                                         const std::vector<InputFile>& files,
                                         Texts assignments) const;
    NamedProblem& keep(std::shared_ptr<const Instance> instance);
    [[noreturn]] void refuse_unknown(const std::string& name) const;

    const Registry& registry_;
    Database& database_;
    ProblemOptions options_;
    std::map<std::string, Stored> stored_;  // By problem hash.
    // For each domain, the name that each given file has inside; empty where it does not load.
    std::map<std::string, Texts> given_names_;
    std::string given_failure_;
    std::map<std::string, NamedProblem> problems_;
    std::map<Texts, NamedProblem*> found_;
};

}  // namespace journeyman
