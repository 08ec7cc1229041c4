/* Whole runs of bytes over a stream socket. Both return false if the other side has gone. */
#pragma once

#include "base/common.h"

bool send_all(int socket, const void *bytes, size_t length);
bool receive_all(int socket, void *bytes, size_t length);
