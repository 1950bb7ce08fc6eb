// What domains and experts that are written in Python share.
#pragma once

#include "binding/python.hpp"
#include "loader/registry.hpp"

namespace journeyman::python {

// A plugin with a table of this name calls Python while it searches.
inline constexpr std::string_view python_table = "python/1";

inline bool calls_python(const Plugin& plugin) {
    return plugin.table<void>(python_table) != nullptr;
}

// Parameters that are given as rows of a key, a type and a default.
class DeclaredParameters {
public:
    // It points into `rows`, which may be null.
    explicit DeclaredParameters(const Json& rows);

    jm_parameters view() const { return {parameters_.data(), parameters_.size()}; }
    // The settings that the user gave, as keywords.
    nb::dict keywords(jm_settings settings) const;

private:
    std::vector<jm_parameter> parameters_;
};

// The user data of such a plugin. `about` has its name, summary, identity, path and parameters,
// and `compiled` if it searches without Python.
class PythonPlugin {
public:
    PythonPlugin(Json about, std::uint32_t kind, nb::object hooks);
    virtual ~PythonPlugin() = default;
    PythonPlugin(const PythonPlugin&) = delete;
    PythonPlugin& operator=(const PythonPlugin&) = delete;

    static Plugin share(const std::shared_ptr<PythonPlugin>& plugin);

    nb::handle hooks() const { return *hooks_; }
    const DeclaredParameters& parameters() const { return parameters_; }

protected:
    virtual const void* table(std::string_view name) const = 0;

    // Null where it is missing.
    const Json& fact(const char* key) const;
    jm_text text_fact(const char* key) const;

private:
    Json about_;
    Ref hooks_;
    DeclaredParameters parameters_;
    jm_plugin described_;
};

}  // namespace journeyman::python
