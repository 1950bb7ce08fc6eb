#pragma once

#include "routing/files/domain.hpp"

namespace routing {

// A routing domain whose one objective is distance plus a cost for each vehicle.
class CostDomain : public Domain {
public:
    using Context = routing::Context;

    static jm::DomainAbout described(const char* name, const char* summary, const Variant& variant);

    CostDomain(jm::Files files, const jm::Settings& settings, jm::Sink warn,
               const Variant& variant);

    jm::InstanceInfo info() const { return info_with({"cost"}); }

private:
    CostDomain(LoadedInstance&& loaded, const jm::Settings& settings, const Variant& variant);
};

}  // namespace routing
