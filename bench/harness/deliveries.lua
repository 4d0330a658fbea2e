-- Makes and signs each delivery as wrk asks for it, so no run is long enough to repeat one. When the time is up it
-- sends no more and waits for the replies, so that the count of 200s can be held against the rows exactly.
local ffi = require("ffi")
ffi.cdef([[
  const void *EVP_sha256(void);
  unsigned char *HMAC(const void *, const char *, int, const char *, size_t, unsigned char *, unsigned int *);
  struct timespec { long seconds; long nanoseconds; };
  int clock_gettime(int, struct timespec *);
  int getpid(void);
  int kill(int, int);
]])
local C, SIGINT = ffi.C, 2
local clock, digest = ffi.new("struct timespec"), ffi.new("unsigned char[32]")
local HEX = {}
for byte = 0, 255 do HEX[byte] = string.format("%02x", byte) end

local function now()
  C.clock_gettime(0, clock)
  return tonumber(clock.seconds) + tonumber(clock.nanoseconds) / 1e9
end

local function hmac(secret, text)
  C.HMAC(C.EVP_sha256(), secret, #secret, text, #text, digest, nil)
  local hex = {}
  for index = 0, 31 do hex[index + 1] = HEX[digest[index]] end
  return table.concat(hex)
end

local run, seconds, secret, signs, entities, template, tenants, firstTenant, statuses, head, startedAt
-- wrk asks for one request that it never sends, to check it.
sent, answered, ok, elapsed = -1, 0, 0, 0

function init(args)
  run, seconds, secret, signs = args[1], tonumber(args[2]), args[3], args[4]
  entities, template, statuses = tonumber(args[5]), args[6], { unpack(args, 9) }
  tenants, firstTenant = tonumber(args[7]), tonumber(args[8])
  head = " HTTP/1.1\r\nHost: " .. wrk.headers["Host"]
    .. "\r\nContent-Type: application/json\r\nX-Myaza-Event: verification.status_updated\r\n"
  math.randomseed(now() * 1000)
end

function request()
  local time = now()
  startedAt = startedAt or time
  if time - startedAt >= seconds then return "" end
  sent = sent + 1
  local whole = math.floor(time)
  local id = string.format("evt_%08x_%s_%d", math.random(0, 2 ^ 31 - 1), run, sent)
  local entity = "ver_" .. (sent * 7919) % entities
  local changedAt = os.date("!%Y-%m-%dT%H:%M:%S", whole) .. string.format(".%06dZ", (time - whole) * 1e6)
  local body = string.format(template, entity, statuses[math.random(#statuses)], changedAt, entity, id)
  local path, secret = wrk.path, secret
  if tenants > 0 then
    local tenant = "t" .. (firstTenant + sent - 1) % tenants
    path, secret = path .. "/" .. tenant, secret .. "-" .. tenant
  end
  local signature = signs == "body" and "X-Myaza-Signature: sha256=" .. hmac(secret, body)
    or "X-Myaza-Signature-V2: t=" .. whole .. ",v1=" .. hmac(secret, whole .. "." .. body)
  return "POST " .. path .. head .. "X-Myaza-Event-Id: " .. id .. "\r\nX-Myaza-Delivery: dlv_" .. sent .. "\r\n" .. signature
    .. "\r\nContent-Length: " .. #body .. "\r\n\r\n" .. body
end

function response(status)
  answered, elapsed = answered + 1, now() - startedAt
  if status == 200 then ok = ok + 1 end
  if answered == sent and elapsed >= seconds then C.kill(C.getpid(), SIGINT) end
end

local thread
function setup(only) thread = only end

function done(_, latency)
  print(string.format(
    '{"sent":%d,"ok":%d,"seconds":%f,"cpuSeconds":%f,"p50":%f,"p99":%f,"msg":"done"}',
    thread:get("sent"), thread:get("ok"), thread:get("elapsed"), os.clock(),
    latency:percentile(50) / 1000, latency:percentile(99) / 1000
  ))
end
