#include "cnh/learner.hpp"

JOURNEYMAN_LEARNER(cnh::Learner<cnh::Method::pmoco>)
