#include "binding/plugins.hpp"

#include "library/plugins.hpp"

namespace journeyman::python {
namespace {

jm_text text_in(const Json& text) { return jm::text(text.get_ref<const std::string&>()); }

Json describe_all(const Registry& registry) {
    Json all = Json::array();
    for (const Plugin* plugin : list_plugins(registry)) {
        all.push_back(describe_plugin(*plugin));
    }
    return all;
}

}  // namespace

DeclaredParameters::DeclaredParameters(const Json& rows) {
    parameters_.reserve(rows.size());
    for (const Json& row : rows) {
        parameters_.push_back({sizeof(jm_parameter),
                               row[1],
                               text_in(row[0]),
                               JM_TEXT("An argument of the Python code."),
                               text_in(row[2]),
                               {},
                               -jm::infinity,
                               jm::infinity,
                               0});
    }
}

nb::dict DeclaredParameters::keywords(jm_settings settings) const {
    nb::dict given;
    for (std::size_t index = 0; index < settings.count; ++index) {
        const jm_setting& setting = *JM_SETTING(settings, index);
        const std::uint32_t type = parameters_[index].type;
        if (setting.given != 0) {
            given[to_python(jm::view(setting.key))] =
                type == JM_BOOLEAN   ? Json(setting.number != 0)
                : type == JM_INTEGER ? Json(static_cast<std::int64_t>(setting.number))
                : type == JM_REAL    ? Json(setting.number)
                                     : Json(jm::view(setting.text));
        }
    }
    return given;
}

PythonPlugin::PythonPlugin(Json about, std::uint32_t kind, nb::object hooks)
    : about_(std::move(about)),
      hooks_(std::move(hooks)),
      parameters_(fact("parameters")),
      described_{sizeof(jm_plugin),
                 JM_ABI_MAJOR,
                 JM_ABI_MINOR,
                 kind,
                 text_fact("name"),
                 JM_TEXT(JOURNEYMAN_VERSION),
                 text_fact("summary"),
                 parameters_.view(),
                 nullptr,
                 this,
                 [](void* user, jm_text name) -> const void* {
                     const auto& self = *static_cast<const PythonPlugin*>(user);
                     return jm::view(name) == python_table && self.fact("compiled") != true
                                ? user
                                : self.table(jm::view(name));
                 }} {}

Plugin PythonPlugin::share(const std::shared_ptr<PythonPlugin>& plugin) {
    return {&plugin->described_, jm::view(plugin->text_fact("identity")), plugin,
            member(plugin->about_, "path")};
}

const Json& PythonPlugin::fact(const char* key) const {
    static const Json missing;
    return about_.contains(key) ? about_[key] : missing;
}

jm_text PythonPlugin::text_fact(const char* key) const {
    return fact(key).is_null() ? jm_text{} : text_in(fact(key));
}

void bind_plugins(nb::module_& module) {
    const nb::class_<Plugin> opaque(module, "Plugin");
    nb::class_<Registry>(module, "Registry")
        .def("__init__", [](Registry* self,
                            const Json& prefix) { new (self) Registry(Registry::load(prefix)); })
        .def("with_plugin", &Registry::with)
        .def("refuse", [](Registry& registry, const Json& path,
                          const Json& reason) { registry.refuse({path, reason}); })
        .def_prop_ro("refusals",
                     [](const Registry& registry) { return Json(describe_refusals(registry)); })
        .def("describe",
             [](const Registry& registry, const std::string& name) {
                 return describe_plugin(registry.any(name));
             })
        .def("describe_all", describe_all);
    module.def("python_plugins", [] { return Json(python_plugin_files()); });
}

}  // namespace journeyman::python
