-- Argo CD health check for WorkerDeployment and WorkerResourceTemplate.
-- It needs none of Lua's libraries that Argo CD closes by default.

-- A person has to go on from here.
local suspended = { Paused = true, WaitingForPromotion = true }
-- What is missing may be later in the same sync.
local awaited = { ConnectionNotFound = true, AuthSecretInvalid = true, WorkerDeploymentNotFound = true }

local status = obj.status or {}
local conditions = {}
for _, condition in ipairs(status.conditions or {}) do
  conditions[condition.type] = condition
end
local function isTrue(name)
  return conditions[name] ~= nil and conditions[name].status == "True"
end

local ready = conditions.Ready
if ready == nil or status.observedGeneration ~= obj.metadata.generation then
  return { status = "Progressing", message = "Waiting for the operator to see this spec." }
end

local health = { status = "Degraded", message = ready.message }
if isTrue("Stalled") then
  return health
elseif isTrue("Ready") then
  health.status = "Healthy"
elseif suspended[ready.reason] then
  health.status = "Suspended"
elseif isTrue("Progressing") or awaited[ready.reason] then
  health.status = "Progressing"
end
return health
