#pragma once

#include "server/store/queries.hpp"
#include "server/store/records.hpp"

// The records that both stores keep alike. Each is sent into the open transaction of `store`.

namespace dicehall {

void write_record(Queries& store, const record::NewPlayer& record);
void write_record(Queries& store, const record::NewCode& code);
void write_record(Queries& store, const record::CredentialsRevoked& record);
void write_record(Queries& store, const record::Renamed& record);
void write_record(Queries& store, const record::Script& script);
void write_record(Queries& store, const record::Said& said);
void write_record(Queries& store, const record::Result& result);
void write_record(Queries& store, const record::OrderGiven& record);
void write_record(Queries& store, const record::OrderLifted& record);

}  // namespace dicehall
