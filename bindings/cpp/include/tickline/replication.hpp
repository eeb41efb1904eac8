// A whole game in two objects, a Server and a Client made from one Schema, and all of tickline.hpp.
// That header leaves these out, since many games that use its namespace have such names already.
#pragma once

#include "../tickline.hpp"
#include "client.hpp"
#include "schema.hpp"
#include "server.hpp"
