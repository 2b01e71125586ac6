# kubectl -n argocd patch configmap argocd-cm --type merge --patch-file health-gate.patch.yaml
# If resource.customizations.health.argoproj.io_Application is already set, put that script in place of the last line.
data:
  resource.customizations.health.argoproj.io_Application: |
    -- cdk8s-kubeflow gate: begin
    if obj.metadata.labels ~= nil and obj.metadata.labels["cdk8s-kubeflow/gate"] ~= nil then
      -- Argo CD 3.3 reports a source with empty fields that the spec lacks.
      local function same(a, b)
        if type(a) ~= "table" and type(b) ~= "table" then return (a or "") == (b or "") end
        a, b = a or {}, b or {}
        if type(a) ~= type(b) then return false end
        for key, value in pairs(a) do if not same(value, b[key]) then return false end end
        for key, value in pairs(b) do if a[key] == nil and not same(nil, value) then return false end end
        return true
      end
      local function isCurrent(result)
        if result == nil then return false end
        if obj.spec.sources ~= nil then return same(obj.spec.sources, result.sources) end
        return same(obj.spec.source, result.source)
      end
      local function verdict(status, message) return { status = status, message = message } end

      local status = obj.status or {}
      local sync = status.sync or {}
      local health = status.health or {}
      local operation = status.operationState or {}
      local mode = obj.metadata.labels["cdk8s-kubeflow/gate"]
      local annotations = obj.metadata.annotations or {}
      local seesBranch = annotations["cdk8s-kubeflow/branch"] ~= nil
      local running = operation.phase == "Running" or operation.phase == "Terminating"

      local function isOlder(time, seconds)
        local os = require("os")
        return time ~= nil and time < os.date("!%Y-%m-%dT%H:%M:%SZ", os.time() - seconds)
      end
      local hookFailed, hookRuns = false, false
      for _, result in ipairs((operation.syncResult or {}).resources or {}) do
        if result.hookType ~= nil and result.hookPhase ~= "Succeeded" then hookFailed = true end
        if result.hookType ~= nil and result.hookPhase == "Running" then hookRuns = running end
      end
      -- A root that waits never looks at a newer commit. Degraded makes it try again, with the newest.
      local function waiting(message)
        -- Starting a sync over costs a workload nothing, but a hook its progress.
        local isLate = isOlder(operation.startedAt or health.lastTransitionTime, hookRuns and 300 or 60)
        if seesBranch and isCurrent(sync.comparedTo) and isLate then
          local revisions = sync.revisions or {}
          local newest = revisions[#revisions]
          if newest ~= nil and newest ~= annotations["cdk8s-kubeflow/revision"] then
            return verdict("Degraded", "Not ready, and there is a newer commit: " .. message)
          end
          -- A sync that was interrupted can still write its state.
          if running and (obj.operation == nil or (operation.syncResult ~= nil and not isCurrent(operation.syncResult))) then
            return verdict("Degraded", "Still syncing an earlier commit: " .. message)
          end
        end
        return verdict("Progressing", message)
      end

      if mode == "root" and running and (operation.retryCount or 0) > 0 and health.status == "Degraded" then
        return verdict("Degraded", operation.message)
      end
      if obj.operation ~= nil or running then return waiting(operation.message or "Syncing") end
      for _, condition in ipairs(status.conditions or {}) do
        if condition.type == "InvalidSpecError" then return verdict("Degraded", condition.message) end
        if condition.type == "ComparisonError" and isCurrent(sync.comparedTo) then
          return verdict("Degraded", condition.message)
        end
      end
      if not isCurrent(sync.comparedTo) then
        return verdict("Progressing", "Not yet compared with its current source")
      end
      local failed = operation.phase == "Failed" or operation.phase == "Error"
      local recovered = sync.status == "Synced" and health.status == "Healthy" and not hookFailed
      if failed and isCurrent(operation.syncResult) and not recovered then
        -- Another try of the root would replace it, and so forget the hook or run it again.
        if hookFailed and seesBranch then return waiting(operation.message or "A hook has failed") end
        return verdict("Degraded", operation.message)
      end
      local synced = sync.status == "Synced"
      local applied = operation.phase == "Succeeded" and isCurrent(operation.syncResult)
      if mode == "applied" and (synced or applied) then return verdict("Healthy", "Applied") end
      if sync.status == "OutOfSync" and mode == "unpruned" then
        synced = true
        for _, resource in ipairs(status.resources or {}) do
          if resource.status == "OutOfSync" and not resource.requiresPruning then synced = false end
        end
      end
      if synced and (health.status == "Healthy" or health.status == "Suspended") then
        return verdict("Healthy", "Synced and Healthy")
      end
      if synced and health.status == "Degraded" then return verdict("Degraded", "Synced, but Degraded") end
      if mode == "started" and synced and applied then return verdict("Healthy", "Its last wave is starting") end

      if isCurrent(operation.syncResult) then
        local healed = ((operation.operation or {}).sync or {}).autoHealAttemptsCount or 0
        if not synced and healed >= 2 then return verdict("Degraded", "Still OutOfSync after self-heal") end
        if isOlder(operation.finishedAt, 600) then
          return verdict("Degraded", "Not Synced and Healthy ten minutes after its sync")
        end
      end
      return waiting(synced and "Not yet Healthy" or "Not yet Synced")
    end
    -- cdk8s-kubeflow gate: end
    return { status = "Healthy" }
