#include "journeyman/domain.hpp"
#include "qap/domain.hpp"

JOURNEYMAN_DOMAIN(qap::Domain)
