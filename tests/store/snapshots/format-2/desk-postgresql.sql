SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA dbos;
CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;
CREATE FUNCTION dbos.enqueue_workflow(workflow_name text, queue_name text, positional_args json[] DEFAULT ARRAY[]::json[], named_args json DEFAULT '{}'::json, class_name text DEFAULT NULL::text, config_name text DEFAULT NULL::text, workflow_id text DEFAULT NULL::text, app_version text DEFAULT NULL::text, timeout_ms bigint DEFAULT NULL::bigint, deadline_epoch_ms bigint DEFAULT NULL::bigint, deduplication_id text DEFAULT NULL::text, priority integer DEFAULT NULL::integer, queue_partition_key text DEFAULT NULL::text, authenticated_user text DEFAULT NULL::text, authenticated_roles text DEFAULT NULL::text, delay_until_epoch_ms bigint DEFAULT NULL::bigint, application_name text DEFAULT NULL::text, object_name text DEFAULT NULL::text, object_id text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_workflow_id TEXT;
    v_serialized_inputs TEXT;
    v_owner_xid TEXT;
    v_recovery_attempts INT4 := 0;
    v_priority INT4;
    v_status TEXT;
BEGIN
    -- Validate required parameters
    IF workflow_name IS NULL OR workflow_name = '' THEN
        RAISE EXCEPTION 'Workflow name cannot be null or empty';
    END IF;
    IF queue_name IS NULL OR queue_name = '' THEN
        RAISE EXCEPTION 'Queue name cannot be null or empty';
    END IF;
    IF named_args IS NOT NULL AND jsonb_typeof(named_args::jsonb) != 'object' THEN
        RAISE EXCEPTION 'Named args must be a JSON object';
    END IF;
    IF workflow_id IS NOT NULL AND workflow_id = '' THEN
        RAISE EXCEPTION 'Workflow ID cannot be an empty string if provided.';
    END IF;
    IF delay_until_epoch_ms IS NOT NULL AND delay_until_epoch_ms < 0 THEN
        RAISE EXCEPTION 'delay_until_epoch_ms must be >= 0';
    END IF;
    IF (object_name IS NULL) != (object_id IS NULL) THEN
        RAISE EXCEPTION 'object_name and object_id must be given together';
    END IF;
    IF object_name = '' OR object_id = '' THEN
        RAISE EXCEPTION 'object_name and object_id cannot be empty strings';
    END IF;
    IF object_name IS NOT NULL AND (class_name IS NOT NULL OR config_name IS NOT NULL) THEN
        RAISE EXCEPTION 'object_name and object_id cannot be combined with class_name or config_name';
    END IF;
    v_workflow_id := COALESCE(workflow_id, gen_random_uuid()::TEXT);
    v_owner_xid := gen_random_uuid()::TEXT;
    v_priority := COALESCE(priority, 0);
    v_serialized_inputs := json_build_object(
        'positionalArgs', positional_args,
        'namedArgs', named_args
    )::TEXT;
    v_status := CASE WHEN delay_until_epoch_ms IS NULL THEN 'ENQUEUED' ELSE 'DELAYED' END;
    INSERT INTO "dbos".workflow_status (
        workflow_uuid, status,
        name, class_name, config_name,
        queue_name, deduplication_id, priority, queue_partition_key,
        application_version,
        recovery_attempts,
        workflow_timeout_ms, workflow_deadline_epoch_ms,
        parent_workflow_id, owner_xid, serialization,
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    ) VALUES (
        v_workflow_id, v_status,
        workflow_name, class_name, config_name,
        queue_name, deduplication_id, v_priority, queue_partition_key,
        app_version,
        v_recovery_attempts,
        timeout_ms, deadline_epoch_ms,
        NULL, v_owner_xid, 'portable_json',
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    )
    ON CONFLICT (workflow_uuid)
    DO UPDATE SET
        updated_at = EXCLUDED.updated_at;
    INSERT INTO "dbos".workflow_input (
        workflow_uuid, inputs
    ) VALUES (
        v_workflow_id, v_serialized_inputs
    )
    ON CONFLICT (workflow_uuid) DO NOTHING;
    RETURN v_workflow_id;
EXCEPTION
    WHEN unique_violation THEN
        RAISE EXCEPTION 'DBOS queue duplicated'
            USING DETAIL = format('Workflow %s with queue %s and deduplication ID %s already exists', v_workflow_id, queue_name, deduplication_id),
                ERRCODE = 'unique_violation';
END;
$$;
CREATE FUNCTION dbos.send_message(destination_id text, message json, topic text DEFAULT NULL::text, message_id text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_topic TEXT := COALESCE(topic, '__null__topic__');
    v_message_id TEXT := COALESCE(message_id, gen_random_uuid()::TEXT);
BEGIN
    INSERT INTO "dbos".notifications (
        destination_uuid, topic, message, message_uuid, serialization
    ) VALUES (
        destination_id, v_topic, message, v_message_id, 'portable_json'
    )
    ON CONFLICT (message_uuid) DO NOTHING;
    UPDATE "dbos".workflow_status
    -- Status is tested in SET, not WHERE, so the planner cannot scan idx_workflow_status_suspended.
    SET delay_until_epoch_ms = CASE WHEN status = 'SUSPENDED' THEN 0 ELSE delay_until_epoch_ms END
    WHERE workflow_uuid = destination_id
        AND suspend_key = v_topic;
EXCEPTION
    WHEN foreign_key_violation THEN
        RAISE EXCEPTION 'DBOS non-existent workflow'
            USING DETAIL = format('Destination workflow %s does not exist', destination_id),
                ERRCODE = 'foreign_key_violation';
END;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE dbos.application_versions (
    version_id text NOT NULL,
    version_name text NOT NULL,
    version_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text
);
CREATE TABLE dbos.dbos_migrations (
    version bigint NOT NULL
);
CREATE TABLE dbos.durable_object_state (
    application_name text NOT NULL,
    object_name text NOT NULL,
    object_id text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.event_dispatch_kv (
    service_name text NOT NULL,
    workflow_fn_name text NOT NULL,
    key text NOT NULL,
    value text,
    update_seq numeric(38,0),
    update_time numeric(38,15)
);
CREATE TABLE dbos.external_objects (
    object_key text NOT NULL,
    store_id text NOT NULL,
    workflow_uuid text NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE dbos.notifications (
    message_uuid text DEFAULT gen_random_uuid() NOT NULL,
    destination_uuid text NOT NULL,
    topic text,
    message text NOT NULL,
    created_at_epoch_ms bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    serialization text,
    consumed boolean DEFAULT false NOT NULL,
    consumed_by_function_id integer
);
CREATE TABLE dbos.operation_outputs (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    function_name text DEFAULT ''::text NOT NULL,
    output text,
    error text,
    child_workflow_id text,
    started_at_epoch_ms bigint,
    completed_at_epoch_ms bigint,
    serialization text,
    application_name text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.queues (
    queue_id text DEFAULT (gen_random_uuid())::text NOT NULL,
    name text NOT NULL,
    concurrency integer,
    worker_concurrency integer,
    rate_limit_max integer,
    rate_limit_period_sec double precision,
    priority_enabled boolean DEFAULT false NOT NULL,
    partition_queue boolean DEFAULT false NOT NULL,
    polling_interval_sec double precision DEFAULT 1.0 NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text,
    partition_concurrency integer,
    partition_worker_concurrency integer,
    partition_rate_limit_max integer,
    partition_rate_limit_period_sec double precision
);
CREATE TABLE dbos.streams (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    "offset" integer NOT NULL,
    function_id integer DEFAULT 0 NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_events (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_events_history (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_input (
    workflow_uuid text NOT NULL,
    inputs text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.workflow_output (
    workflow_uuid text NOT NULL,
    output text,
    error text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.workflow_schedules (
    schedule_id text NOT NULL,
    schedule_name text NOT NULL,
    workflow_name text NOT NULL,
    workflow_class_name text,
    schedule text NOT NULL,
    status text DEFAULT 'ACTIVE'::text NOT NULL,
    context text NOT NULL,
    last_fired_at text,
    automatic_backfill boolean DEFAULT false NOT NULL,
    cron_timezone text,
    queue_name text,
    application_name text,
    object_name text,
    object_id text,
    queue_partition_key text
);
CREATE TABLE dbos.workflow_status (
    workflow_uuid text NOT NULL,
    status text,
    name text,
    authenticated_user text,
    assumed_role text,
    authenticated_roles text,
    request text,
    output text,
    error text,
    executor_id text,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    application_version text,
    application_id text,
    class_name character varying(255) DEFAULT NULL::character varying,
    config_name character varying(255) DEFAULT NULL::character varying,
    recovery_attempts bigint DEFAULT 0,
    queue_name text,
    workflow_timeout_ms bigint,
    workflow_deadline_epoch_ms bigint,
    inputs text,
    started_at_epoch_ms bigint,
    deduplication_id text,
    priority integer DEFAULT 0 NOT NULL,
    queue_partition_key text,
    forked_from text,
    owner_xid text,
    parent_workflow_id text,
    serialization text,
    delay_until_epoch_ms bigint,
    was_forked_from boolean DEFAULT false NOT NULL,
    rate_limited boolean DEFAULT false NOT NULL,
    completed_at bigint,
    attributes jsonb,
    schedule_name text,
    debounce_deadline_epoch_ms bigint,
    is_debounced boolean DEFAULT false NOT NULL,
    application_name text,
    creator_xid text,
    suspend_key text,
    archive_pending boolean,
    result_waiter_ids text[],
    object_name text,
    object_id text
);
CREATE TABLE public.deskhand_allowances (
    team text NOT NULL,
    day text NOT NULL,
    who text NOT NULL,
    runs double precision NOT NULL,
    attachments double precision NOT NULL,
    megabytes double precision NOT NULL,
    tokens double precision NOT NULL,
    dollars double precision NOT NULL
);
CREATE TABLE public.deskhand_answers (
    id text NOT NULL,
    team text NOT NULL,
    question text NOT NULL,
    answer text NOT NULL,
    groups text NOT NULL,
    author text NOT NULL,
    approved_at double precision NOT NULL
);
CREATE TABLE public.deskhand_approvals (
    id text NOT NULL,
    run_id text NOT NULL,
    realm text NOT NULL,
    user_id text NOT NULL,
    deciders text,
    status text NOT NULL,
    requested_at double precision NOT NULL,
    expires_at double precision,
    announce_at double precision,
    body text NOT NULL,
    team text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.deskhand_attachments (
    id text NOT NULL,
    realm text NOT NULL,
    user_id text NOT NULL,
    thread_id text,
    created_at double precision NOT NULL
);
CREATE TABLE public.deskhand_deliveries (
    id text NOT NULL,
    team text NOT NULL,
    platform text NOT NULL,
    room text NOT NULL,
    message text NOT NULL,
    run_id text,
    posted json NOT NULL,
    created_at double precision NOT NULL,
    held_until double precision NOT NULL,
    changes integer NOT NULL,
    failures integer NOT NULL,
    worker text
);
CREATE TABLE public.deskhand_documents (
    id text NOT NULL,
    collection text NOT NULL,
    folder text NOT NULL,
    name text NOT NULL,
    groups text NOT NULL,
    status text NOT NULL,
    detail text NOT NULL,
    stamp text NOT NULL,
    digest text NOT NULL,
    size bigint NOT NULL,
    passages integer NOT NULL,
    team text DEFAULT ''::text NOT NULL,
    format text DEFAULT ''::text NOT NULL,
    url text,
    reader integer DEFAULT 0 NOT NULL,
    indexed_at double precision
);
CREATE TABLE public.deskhand_events (
    run_id text NOT NULL,
    id integer NOT NULL,
    type text NOT NULL,
    body text
);
CREATE TABLE public.deskhand_handovers (
    id text NOT NULL,
    team text NOT NULL,
    realm text NOT NULL,
    user_id text NOT NULL,
    thread_id text NOT NULL,
    body text NOT NULL,
    requested_at double precision NOT NULL,
    announce_at double precision
);
CREATE TABLE public.deskhand_keys (
    digest text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    realm text NOT NULL,
    groups json NOT NULL,
    rate_limit integer,
    created_at double precision NOT NULL,
    revoked_at double precision,
    team text
);
CREATE TABLE public.deskhand_originals (
    document_id text NOT NULL,
    content bytea NOT NULL,
    ticket text DEFAULT ''::text NOT NULL,
    part integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.deskhand_passages (
    id bigint NOT NULL,
    document_id text NOT NULL,
    terms bytea NOT NULL,
    heading text NOT NULL,
    place text NOT NULL,
    page integer,
    text text NOT NULL,
    "position" integer DEFAULT 0 NOT NULL
);
CREATE SEQUENCE public.deskhand_passages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.deskhand_passages_id_seq OWNED BY public.deskhand_passages.id;
CREATE TABLE public.deskhand_presence (
    team text NOT NULL,
    realm text NOT NULL,
    user_id text NOT NULL,
    seen_at double precision NOT NULL
);
CREATE TABLE public.deskhand_rates (
    caller text NOT NULL,
    since double precision NOT NULL,
    runs integer NOT NULL
);
CREATE TABLE public.deskhand_runs (
    id text NOT NULL,
    team text NOT NULL,
    realm text NOT NULL,
    user_id text NOT NULL,
    thread_id text NOT NULL,
    idempotency_key text,
    created_at double precision NOT NULL,
    include_steps boolean NOT NULL,
    drafts boolean NOT NULL,
    status text NOT NULL,
    attempt integer CONSTRAINT deskhand_runs_leg_not_null NOT NULL,
    worker text,
    takeovers integer NOT NULL,
    last_event integer NOT NULL,
    verdict text,
    outcome text,
    vote text,
    comment text,
    question text NOT NULL,
    answer text NOT NULL,
    result text NOT NULL,
    charts json,
    state text,
    title text,
    groups json,
    cause text,
    gap text,
    handover text
);
CREATE TABLE public.deskhand_secrets (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.deskhand_segments (
    number bigint NOT NULL,
    revision text NOT NULL
);
CREATE TABLE public.deskhand_source_notes (
    source text NOT NULL,
    key text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.deskhand_sources (
    key text NOT NULL,
    team text NOT NULL,
    settings text NOT NULL,
    requested_at double precision,
    queued_at double precision,
    started_at double precision,
    seen_at double precision,
    finished_at double precision,
    report text
);
CREATE TABLE public.deskhand_uploads (
    document_id text NOT NULL,
    ticket text NOT NULL,
    groups text NOT NULL
);
CREATE TABLE public.deskhand_usage (
    run_id text NOT NULL,
    model text NOT NULL,
    team text NOT NULL,
    day text NOT NULL,
    realm text NOT NULL,
    user_id text NOT NULL,
    user_name text NOT NULL,
    status text NOT NULL,
    verdict text,
    outcome text,
    vote text,
    seconds double precision NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cost double precision
);
CREATE TABLE public.deskhand_vectors (
    passage_id bigint NOT NULL,
    model text NOT NULL,
    dimensions integer NOT NULL,
    vector real[] NOT NULL
);
CREATE TABLE public.deskhand_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.deskhand_workers (
    id text NOT NULL,
    serving boolean NOT NULL,
    seen_at double precision NOT NULL,
    team text DEFAULT ''::text NOT NULL
);
ALTER TABLE ONLY public.deskhand_passages ALTER COLUMN id SET DEFAULT nextval('public.deskhand_passages_id_seq'::regclass);
INSERT INTO dbos.application_versions VALUES ('b5f7eca2-4491-4203-a23f-71da3900b6db', '1', 1798890158743, 1798890158743, 'deskhand');
INSERT INTO dbos.dbos_migrations VALUES (142);
INSERT INTO dbos.queues VALUES ('8bc50fdc-3ac8-4226-91a6-1bac063b494d', 'deskhand:lotus', NULL, 200, NULL, NULL, true, false, 1, 1798890158759, 1798890158751, 'deskhand', NULL, NULL, NULL, NULL);
INSERT INTO dbos.queues VALUES ('8095bda8-6c42-4569-b5bc-1dc4a616dff9', 'deskhand-sync:lotus', NULL, 2, NULL, NULL, true, false, 1, 1798890158765, 1798890158765, 'deskhand', NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_input VALUES ('45d41ae0-f4b6-4d26-94c2-430d84c2ecd1', '{"namedArgs":{},"positionalArgs":["SITE_KEY"]}', 1798890158787);
INSERT INTO dbos.workflow_output VALUES ('45d41ae0-f4b6-4d26-94c2-430d84c2ecd1', 'null', NULL, 1798890159852);
INSERT INTO dbos.workflow_status VALUES ('45d41ae0-f4b6-4d26-94c2-430d84c2ecd1', 'SUCCESS', 'deskhand.sync', NULL, NULL, NULL, NULL, NULL, NULL, '425c84296526498e8bf848eea8ebff59', 1798890158786, 1798890159852, '1', NULL, NULL, NULL, 1, 'deskhand-sync:lotus', NULL, NULL, NULL, 1798890159765, NULL, 2, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798890159852, 'null', NULL, NULL, false, 'deskhand', 'bd2bb790-c001-4278-a497-7af1d3e08dfb', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.deskhand_allowances VALUES ('lotus', '2027-01-02', '2965c4eccfadd762af4e4d35e32c1254', 1, 0, 0, 613, 0.003495);
INSERT INTO public.deskhand_allowances VALUES ('lotus', '2027-01-02', 'channel:customers', 1, 0, 0, 613, 0.003495);
INSERT INTO public.deskhand_allowances VALUES ('lotus', '2027-01-02', 'd1701c4644fa1963a6c5655f34762d01', 3, 0, 0, 862, 0.0048000000000000004);
INSERT INTO public.deskhand_allowances VALUES ('lotus', '2027-01-02', 'channel:visitors', 3, 0, 0, 862, 0.0048000000000000004);
INSERT INTO public.deskhand_answers VALUES ('757cddfddf364367b98205bf8d37361e', 'lotus', 'Is there parking?', 'Parking is free for 90 minutes.', '["staff"]', 'root', 1798890163.10505);
INSERT INTO public.deskhand_approvals VALUES ('020293d7377041f1ae098cf1f98ec90a', 'c36557c176c240418623c35c8f7d9f78', 'channel:slack', 'an', NULL, 'open', 1798890165.5935206, NULL, 1798890165.5977862, '{"id":"020293d7377041f1ae098cf1f98ec90a","run_id":"c36557c176c240418623c35c8f7d9f78","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"an","user_name":"An","by":null,"requested_at":"2027-01-02T11:42:45.593605Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null}', 'lotus');
INSERT INTO public.deskhand_approvals VALUES ('f8c1afbf7c7d4306adde293cfd845fab', '152a7555838940bdacdb47c88e9b9555', 'channel:teams', 'an', NULL, 'open', 1798890169.278447, NULL, 1798890169.282901, '{"id":"f8c1afbf7c7d4306adde293cfd845fab","run_id":"152a7555838940bdacdb47c88e9b9555","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"an","user_name":"An","by":null,"requested_at":"2027-01-02T11:42:49.278521Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null}', 'lotus');
INSERT INTO public.deskhand_attachments VALUES ('82d8f15b86494553abc3d44c9fc1090e', 'users', 'an', 'offer', 1798890162.371564);
INSERT INTO public.deskhand_attachments VALUES ('f51551a20aa14385b39b840d641dd97b', 'users', 'an', 'offer', 1798890162.340337);
INSERT INTO public.deskhand_deliveries VALUES ('slack-98336d9d1b684756455f4db2c62d0d39', 'lotus', 'slack', 'dm-an', '{"id":"1.0","room":"dm-an","thread":"","reply_to":{},"shared":false,"user_id":"an","user_name":"","text":"","has_files":false,"language":"English","refusal":""}', '66a56d8f77764324a47e1390ae6d34df', '[["9.1", "9a54d99ecc03179b"]]', 1798890163.520552, 1798890165.565046, 0, 0, NULL);
INSERT INTO public.deskhand_deliveries VALUES ('slack-fc5bbedf73a58f7e079c735321d670c3', 'lotus', 'slack', 'dm-an', '{"id":"2.0","room":"dm-an","thread":"","reply_to":{},"shared":false,"user_id":"an","user_name":"","text":"","has_files":false,"language":null,"refusal":""}', 'c36557c176c240418623c35c8f7d9f78', '[["9.2", "947bd8487fdb930d"]]', 1798890164.59414, 1798890167.603831, 0, 0, NULL);
INSERT INTO public.deskhand_deliveries VALUES ('teams-98336d9d1b684756455f4db2c62d0d39', 'lotus', 'teams', 'dm-an', '{"id":"1.0","room":"dm-an","thread":"","reply_to":{"service_url":"TEAMS_URL/"},"shared":false,"user_id":"an","user_name":"An","text":"","has_files":false,"language":"English","refusal":""}', '53da18bee04d4af8a982ab085a25a1b8', '[["9.1", "faa58a06ce189cf1"], ["9.2", "86ccb7e53a86b966"]]', 1798890166.647306, 1798890169.252532, 0, 0, NULL);
INSERT INTO public.deskhand_deliveries VALUES ('teams-fc5bbedf73a58f7e079c735321d670c3', 'lotus', 'teams', 'dm-an', '{"id":"2.0","room":"dm-an","thread":"","reply_to":{"service_url":"TEAMS_URL/"},"shared":false,"user_id":"an","user_name":"An","text":"","has_files":false,"language":null,"refusal":""}', '152a7555838940bdacdb47c88e9b9555', '[["9.4", "5245e770b77dda4a"]]', 1798890168.786725, 1798890170.283943, 0, 0, NULL);
INSERT INTO public.deskhand_deliveries VALUES ('teams-daad6d291bbd5913fe6aa7ad1372eee0', 'lotus', 'teams', 'dm-chi-teams', '{"id":"3.0","room":"dm-chi-teams","thread":"","reply_to":{"service_url":"TEAMS_URL/"},"shared":false,"user_id":"chi-teams","user_name":"Chi-Teams","text":"","has_files":false,"language":"Chinese","refusal":""}', 'd0902bef46fd49afbe14c754bd35fb7e', '[]', 1798890172.813379, 1798890173.872072, 2, 1, NULL);
INSERT INTO public.deskhand_deliveries VALUES ('slack-4c3db46f098693baaac01ffaf131acbe', 'lotus', 'slack', 'dm-chi-slack', '{"id":"3.0","room":"dm-chi-slack","thread":"","reply_to":{},"shared":false,"user_id":"chi-slack","user_name":"","text":"","has_files":false,"language":"Chinese","refusal":""}', '3b2da845e33444f2afa0e14ea3645b66', '[]', 1798890172.808011, 1798890173.887184, 2, 1, NULL);
INSERT INTO public.deskhand_documents VALUES ('3074d3a3834b46d7963b37cb9c2a9e5a', 'library', '/TEAM_FOLDER/internal', 'vault.md', '["staff"]', 'indexed', '', '38:1798890155987213833:1798890155987213833:deskhand=0.2.0,vietnamese=True,ocr=True', '4a8571d6073f1e6c8dbe47cde65dcfa594bb9cd45ce0c41fbffe072c4b521122', 38, 1, 'lotus', '.md', NULL, 1, 1798890159.031584);
INSERT INTO public.deskhand_documents VALUES ('8c8ba77b97ca4ed682c14011d777ee29', 'library', '/TEAM_FOLDER/docs', '贷款/房贷.md', '[]', 'indexed', '', '34:1798890155987172502:1798890155987172502:deskhand=0.2.0,vietnamese=True,ocr=True', '6a03043e990d0181403409354bc92ecc82846b64d11c67d3cf61b9726cb34181', 34, 1, 'lotus', '.md', NULL, 1, 1798890159.040145);
INSERT INTO public.deskhand_documents VALUES ('b253bffdec8444b9b575a07bba6c963c', 'library', 'SITE_URL/guide/', 'index.html', '[]', 'indexed', '', '3548ee9245dabcf9675378aea09a98c205ba7a9f22e41eb6da54e18593ff4333:deskhand=0.2.0,vietnamese=True,ocr=True', '821617835e84e109b050f72136fc3ba04c9355c351acaafd3614c78e123e9dc1', 104, 1, 'lotus', '.html', 'SITE_URL/guide/', 1, 1798890159.81599);
INSERT INTO public.deskhand_documents VALUES ('b99eec9a64194a5798af0d81b20f2be0', 'library', 'SITE_URL/guide/', 'hours.html', '[]', 'indexed', '', 'a48de011fd557efc21fea4439ca8b4452a4d5d7d43b8cfbed5f1edc1fef06bd1:deskhand=0.2.0,vietnamese=True,ocr=True', '4fa6769fd9312facf921550d697699ed661f984db1cd6a5b290818eb3f3ef14a', 85, 1, 'lotus', '.html', 'SITE_URL/guide/hours', 1, 1798890159.827425);
INSERT INTO public.deskhand_documents VALUES ('f51551a20aa14385b39b840d641dd97b', 'attachment:f51551a20aa14385b39b840d641dd97b', '', 'ưu đãi.md', '[]', 'indexed', '', 'deskhand=0.2.0,vietnamese=True,ocr=True', '974e68fd8a2f62f39cc450b962fd936825e8c243a7f57fd9df4287a9484eaf00', 22, 1, 'lotus', '', NULL, 1, 1798890162.336115);
INSERT INTO public.deskhand_documents VALUES ('82d8f15b86494553abc3d44c9fc1090e', 'attachment:82d8f15b86494553abc3d44c9fc1090e', '', '预算.csv', '[]', 'indexed', '', 'deskhand=0.2.0,vietnamese=True,ocr=True', '565098136c0252c63cacc2f399659570ebb2ac3daed8649785187eb7b88840cf', 29, 1, 'lotus', '', NULL, 1, 1798890162.368152);
INSERT INTO public.deskhand_events VALUES ('14ffdafa469641698cacd3c5c3e223a2', 1, 'run', '{"type":"run","run_id":"14ffdafa469641698cacd3c5c3e223a2","thread_id":"offer"}');
INSERT INTO public.deskhand_events VALUES ('14ffdafa469641698cacd3c5c3e223a2', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"What is the offer?","call":"8fc5ccf57111","at":0.057,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('14ffdafa469641698cacd3c5c3e223a2', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_attachments","content":"{\"query\": \"What is the offer?\"}","call":"7149bc52b771","at":0.381,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('14ffdafa469641698cacd3c5c3e223a2', 4, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"What is the offer?\"}","call":"4fff8acd5ea5","at":0.381,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('14ffdafa469641698cacd3c5c3e223a2', 5, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] index.html | Guide\nRead about our hours.\n\n[2] hours.html | Hours\nThe branch opens at 9.\n\n[3] vault.md | Vault\nThe vault''s door opens at 8.\n\n[4] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。","call":"4fff8acd5ea5","at":0.416,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('14ffdafa469641698cacd3c5c3e223a2', 6, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_attachments","content":"[5] ưu đãi.md\nThe offer is TAMARIND.\n\n[6] 预算.csv\nitem: rent | amount: 1200\nitem: tea | amount: 30","call":"7149bc52b771","at":0.417,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('14ffdafa469641698cacd3c5c3e223a2', 7, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.429,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('14ffdafa469641698cacd3c5c3e223a2', 8, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"The offer is TAMARIND [5].","call":"8fc5ccf57111","at":0.429,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('14ffdafa469641698cacd3c5c3e223a2', 9, 'token', '{"type":"token","content":"The offer is TAMARIND [5].","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('14ffdafa469641698cacd3c5c3e223a2', 10, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"ee409d74f813","at":0.43,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('14ffdafa469641698cacd3c5c3e223a2', 11, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"ee409d74f813","at":0.462,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('14ffdafa469641698cacd3c5c3e223a2', 12, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.462,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('14ffdafa469641698cacd3c5c3e223a2', 13, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('e66a8fdbcb734c458f061b6ba839507a', 1, 'run', '{"type":"run","run_id":"e66a8fdbcb734c458f061b6ba839507a","thread_id":"f374954027c1405f906fd22c583890e2"}');
INSERT INTO public.deskhand_events VALUES ('e66a8fdbcb734c458f061b6ba839507a', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"Is there parking?","call":"c20d05d5edf5","at":0.004,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('e66a8fdbcb734c458f061b6ba839507a', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"Is there parking?\"}","call":"bbf6b7a0003c","at":0.005,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('e66a8fdbcb734c458f061b6ba839507a', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] index.html | Guide\nRead about our hours.\n\n[2] hours.html | Hours\nThe branch opens at 9.\n\n[3] vault.md | Vault\nThe vault''s door opens at 8.\n\n[4] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。","call":"bbf6b7a0003c","at":0.027,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('e66a8fdbcb734c458f061b6ba839507a', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.032,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('e66a8fdbcb734c458f061b6ba839507a', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"I searched, and could not find that.","call":"c20d05d5edf5","at":0.032,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('e66a8fdbcb734c458f061b6ba839507a', 7, 'token', '{"type":"token","content":"I searched, and could not find that.","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('e66a8fdbcb734c458f061b6ba839507a', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"25390d657a79","at":0.033,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('e66a8fdbcb734c458f061b6ba839507a', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"25390d657a79","at":0.065,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('e66a8fdbcb734c458f061b6ba839507a', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.065,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('e66a8fdbcb734c458f061b6ba839507a', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('62a288d6a5b64d4295f1f7a77e9f031e', 1, 'run', '{"type":"run","run_id":"62a288d6a5b64d4295f1f7a77e9f031e","thread_id":"1aa644cf6ace483fa6f14a86e1e872e6"}');
INSERT INTO public.deskhand_events VALUES ('62a288d6a5b64d4295f1f7a77e9f031e', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"Có phòng tập không?","call":"06779c4182f9","at":0.003,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('62a288d6a5b64d4295f1f7a77e9f031e', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"Có phòng tập không?\"}","call":"fd990bd030a5","at":0.004,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('62a288d6a5b64d4295f1f7a77e9f031e', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] index.html | Guide\nRead about our hours.\n\n[2] hours.html | Hours\nThe branch opens at 9.\n\n[3] vault.md | Vault\nThe vault''s door opens at 8.\n\n[4] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。","call":"fd990bd030a5","at":0.027,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('62a288d6a5b64d4295f1f7a77e9f031e', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.032,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('62a288d6a5b64d4295f1f7a77e9f031e', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"I searched, and could not find that.","call":"06779c4182f9","at":0.032,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('62a288d6a5b64d4295f1f7a77e9f031e', 7, 'token', '{"type":"token","content":"I searched, and could not find that.","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('62a288d6a5b64d4295f1f7a77e9f031e', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"ece8f9434abb","at":0.033,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('62a288d6a5b64d4295f1f7a77e9f031e', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"ece8f9434abb","at":0.063,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('62a288d6a5b64d4295f1f7a77e9f031e', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.063,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('62a288d6a5b64d4295f1f7a77e9f031e', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('d2a224af7c144a088003fb13bde5aff5', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"Do you sell gold?","call":"7626ea90668e","at":0.003,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d2a224af7c144a088003fb13bde5aff5', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"Do you sell gold?\"}","call":"612c7a83bd9a","at":0.004,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d2a224af7c144a088003fb13bde5aff5', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] index.html | Guide\nRead about our hours.\n\n[2] hours.html | Hours\nThe branch opens at 9.\n\n[3] vault.md | Vault\nThe vault''s door opens at 8.\n\n[4] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。","call":"612c7a83bd9a","at":0.025,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('4e20bdbeb180456d8c5040f2aedeabce', 1, 'run', '{"type":"run","run_id":"4e20bdbeb180456d8c5040f2aedeabce","thread_id":"0577072255694fe78f487e6568dbd78f"}');
INSERT INTO public.deskhand_events VALUES ('b5f37d8169424d80afba84f005b8c997', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.029,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b5f37d8169424d80afba84f005b8c997', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"The branch opens at 9 [1].","call":"e58dd3d1721f","at":0.029,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b5f37d8169424d80afba84f005b8c997', 7, 'token', '{"type":"token","content":"The branch opens at 9 [1].","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('87ac567e7fba4b5c932627140e1af4a1', 1, 'run', '{"type":"run","run_id":"87ac567e7fba4b5c932627140e1af4a1","thread_id":"past"}');
INSERT INTO public.deskhand_events VALUES ('87ac567e7fba4b5c932627140e1af4a1', 2, 'token', '{"type":"token","content":"Nobody is there just now. Your request is waiting, and the reply will come here.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('87ac567e7fba4b5c932627140e1af4a1', 3, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('db445e4e591a4884b99ed623149f9232', 3, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('ac16a6b9a9f54e06aee857b9e82a4613', 1, 'run', '{"type":"run","run_id":"ac16a6b9a9f54e06aee857b9e82a4613","thread_id":"web"}');
INSERT INTO public.deskhand_events VALUES ('ac16a6b9a9f54e06aee857b9e82a4613', 2, 'token', '{"type":"token","content":"I have asked a person to join. Until they do, you can go on asking me.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('ac16a6b9a9f54e06aee857b9e82a4613', 3, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('c36557c176c240418623c35c8f7d9f78', 4, 'step', '{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"5e0e6cb25a59","at":0.018,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('53da18bee04d4af8a982ab085a25a1b8', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.072,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('53da18bee04d4af8a982ab085a25a1b8', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"The branch opens at 9 [1].","call":"cd089e4a6cc2","at":0.072,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('53da18bee04d4af8a982ab085a25a1b8', 7, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"21fa44146306","at":0.072,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('152a7555838940bdacdb47c88e9b9555', 4, 'step', '{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"7aa93b71520b","at":0.016,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d0902bef46fd49afbe14c754bd35fb7e', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.068,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d0902bef46fd49afbe14c754bd35fb7e', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是 7.2% [1].","call":"f0fd8811bd07","at":0.068,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d0902bef46fd49afbe14c754bd35fb7e', 7, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"b0b06a611879","at":0.069,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('3b2da845e33444f2afa0e14ea3645b66', 8, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"2758453a08bb","at":0.098,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('3b2da845e33444f2afa0e14ea3645b66', 9, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.098,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('3b2da845e33444f2afa0e14ea3645b66', 10, 'token', '{"type":"token","content":"房贷利率是 7.2% [1].","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('3b2da845e33444f2afa0e14ea3645b66', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('d2a224af7c144a088003fb13bde5aff5', 1, 'run', '{"type":"run","run_id":"d2a224af7c144a088003fb13bde5aff5","thread_id":"5c38aefaecbe40088b1a20516c8f9004"}');
INSERT INTO public.deskhand_events VALUES ('d2a224af7c144a088003fb13bde5aff5', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"7d6ddb10f93a","at":0.03,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('4e20bdbeb180456d8c5040f2aedeabce', 7, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.038,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('4e20bdbeb180456d8c5040f2aedeabce', 8, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"Parking is free for 90 minutes [1].","call":"b5edccad8aba","at":0.038,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('4e20bdbeb180456d8c5040f2aedeabce', 9, 'token', '{"type":"token","content":"Parking is free for 90 minutes [1].","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('b5f37d8169424d80afba84f005b8c997', 1, 'run', '{"type":"run","run_id":"b5f37d8169424d80afba84f005b8c997","thread_id":"web"}');
INSERT INTO public.deskhand_events VALUES ('b5f37d8169424d80afba84f005b8c997', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"89e24b191fca","at":0.03,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('109e05927f3849548abfeb640d61635f', 1, 'run', '{"type":"run","run_id":"109e05927f3849548abfeb640d61635f","thread_id":"past"}');
INSERT INTO public.deskhand_events VALUES ('aa317f68a8f843928e1c3f0768495aae', 1, 'run', '{"type":"run","run_id":"aa317f68a8f843928e1c3f0768495aae","thread_id":"past"}');
INSERT INTO public.deskhand_events VALUES ('aa317f68a8f843928e1c3f0768495aae', 2, 'token', '{"type":"token","content":"You are talking to the assistant again.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('aa317f68a8f843928e1c3f0768495aae', 3, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('6a2638a825564c7a9e3c0c53b604398f', 1, 'run', '{"type":"run","run_id":"6a2638a825564c7a9e3c0c53b604398f","thread_id":"help"}');
INSERT INTO public.deskhand_events VALUES ('6a2638a825564c7a9e3c0c53b604398f', 2, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('3b2da845e33444f2afa0e14ea3645b66', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.063,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('3b2da845e33444f2afa0e14ea3645b66', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是 7.2% [1].","call":"83eafb092f30","at":0.063,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('3b2da845e33444f2afa0e14ea3645b66', 7, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"2758453a08bb","at":0.067,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d2a224af7c144a088003fb13bde5aff5', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.029,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d2a224af7c144a088003fb13bde5aff5', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"I searched, and could not find that.","call":"7626ea90668e","at":0.029,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d2a224af7c144a088003fb13bde5aff5', 7, 'token', '{"type":"token","content":"I searched, and could not find that.","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('4e20bdbeb180456d8c5040f2aedeabce', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"Is there parking?","call":"b5edccad8aba","at":0.008,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('4e20bdbeb180456d8c5040f2aedeabce', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"approved_answers","content":"{\"query\": \"Is there parking?\"}","call":"c1a6889ee4fc","at":0.009,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('4e20bdbeb180456d8c5040f2aedeabce', 4, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"Is there parking?\"}","call":"873dd304a532","at":0.009,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('4e20bdbeb180456d8c5040f2aedeabce', 5, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"approved_answers","content":"[1] Approved answer, root, 2027-01-02 | Is there parking?\nParking is free for 90 minutes.\n\nAn admin approved this. If it answers the task, it goes before any other evidence.","call":"c1a6889ee4fc","at":0.01,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('4e20bdbeb180456d8c5040f2aedeabce', 11, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"9efe6c6d7918","at":0.07,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('4e20bdbeb180456d8c5040f2aedeabce', 12, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.07,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('4e20bdbeb180456d8c5040f2aedeabce', 13, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('b5f37d8169424d80afba84f005b8c997', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"When does the branch open?","call":"e58dd3d1721f","at":0.003,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b5f37d8169424d80afba84f005b8c997', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"When does the branch open?\"}","call":"1e38cab77ab6","at":0.004,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b5f37d8169424d80afba84f005b8c997', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] hours.html | Hours\nThe branch opens at 9.\n\n[2] index.html | Guide\nRead about our hours.\n\n[3] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。","call":"1e38cab77ab6","at":0.025,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d1b5e4e54dab4729ac48d3162a2b832b', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"f907823692fc","at":0.06,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('d1b5e4e54dab4729ac48d3162a2b832b', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.06,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('d1b5e4e54dab4729ac48d3162a2b832b', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('0427ed72246744538fc5abf73d516b9b', 1, 'run', '{"type":"run","run_id":"0427ed72246744538fc5abf73d516b9b","thread_id":"past"}');
INSERT INTO public.deskhand_events VALUES ('0427ed72246744538fc5abf73d516b9b', 2, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('8366fd71836c49f8b74d9faaae069f8a', 1, 'run', '{"type":"run","run_id":"8366fd71836c49f8b74d9faaae069f8a","thread_id":"help"}');
INSERT INTO public.deskhand_events VALUES ('8366fd71836c49f8b74d9faaae069f8a', 2, 'token', '{"type":"token","content":"lan has joined the conversation.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('8366fd71836c49f8b74d9faaae069f8a', 3, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('04d7df78d723473a915fac7210f50949', 1, 'run', '{"type":"run","run_id":"04d7df78d723473a915fac7210f50949","thread_id":"help"}');
INSERT INTO public.deskhand_events VALUES ('04d7df78d723473a915fac7210f50949', 2, 'token', '{"type":"token","content":"Tôi đang kiểm tra.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('04d7df78d723473a915fac7210f50949', 3, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('499856b3820d4334a7d059c395a14688', 3, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('66a56d8f77764324a47e1390ae6d34df', 8, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"71a040bf8ebd","at":0.065,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('66a56d8f77764324a47e1390ae6d34df', 9, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.065,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('66a56d8f77764324a47e1390ae6d34df', 10, 'token', '{"type":"token","content":"The branch opens at 9 [1].","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('66a56d8f77764324a47e1390ae6d34df', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('c36557c176c240418623c35c8f7d9f78', 5, 'token', '{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('c36557c176c240418623c35c8f7d9f78', 6, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('53da18bee04d4af8a982ab085a25a1b8', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"When does the branch open?","call":"cd089e4a6cc2","at":0.006,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('53da18bee04d4af8a982ab085a25a1b8', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"When does the branch open?\"}","call":"ce4f4e77aa43","at":0.006,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('53da18bee04d4af8a982ab085a25a1b8', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] hours.html | Hours\nThe branch opens at 9.\n\n[2] index.html | Guide\nRead about our hours.\n\n[3] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。","call":"ce4f4e77aa43","at":0.065,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('152a7555838940bdacdb47c88e9b9555', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Binh.","call":"40ba86f1307f","at":0.008,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('3b2da845e33444f2afa0e14ea3645b66', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是多少？","call":"83eafb092f30","at":0.035,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('3b2da845e33444f2afa0e14ea3645b66', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"房贷利率是多少？\"}","call":"726cc92366bb","at":0.038,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('3b2da845e33444f2afa0e14ea3645b66', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[2] index.html | Guide\nRead about our hours.\n\n[3] hours.html | Hours\nThe branch opens at 9.","call":"726cc92366bb","at":0.054,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d2a224af7c144a088003fb13bde5aff5', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"7d6ddb10f93a","at":0.061,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('d2a224af7c144a088003fb13bde5aff5', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.061,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('d2a224af7c144a088003fb13bde5aff5', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('d1b5e4e54dab4729ac48d3162a2b832b', 1, 'run', '{"type":"run","run_id":"d1b5e4e54dab4729ac48d3162a2b832b","thread_id":"loan"}');
INSERT INTO public.deskhand_events VALUES ('d1b5e4e54dab4729ac48d3162a2b832b', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.028,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d1b5e4e54dab4729ac48d3162a2b832b', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是 7.2% [1].","call":"aa4166c2ee5a","at":0.028,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d1b5e4e54dab4729ac48d3162a2b832b', 7, 'token', '{"type":"token","content":"房贷利率是 7.2% [1].","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('109e05927f3849548abfeb640d61635f', 2, 'token', '{"type":"token","content":"You are welcome.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('e7b4babc2a5147ab94d191253c8d8890', 1, 'run', '{"type":"run","run_id":"e7b4babc2a5147ab94d191253c8d8890","thread_id":"past"}');
INSERT INTO public.deskhand_events VALUES ('e7b4babc2a5147ab94d191253c8d8890', 2, 'token', '{"type":"token","content":"lan has joined the conversation.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('e7b4babc2a5147ab94d191253c8d8890', 3, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('c396ba55c5a445c4aeb145d8e0839104', 1, 'run', '{"type":"run","run_id":"c396ba55c5a445c4aeb145d8e0839104","thread_id":"past"}');
INSERT INTO public.deskhand_events VALUES ('c396ba55c5a445c4aeb145d8e0839104', 2, 'token', '{"type":"token","content":"Tôi đang kiểm tra.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('c396ba55c5a445c4aeb145d8e0839104', 3, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('66a56d8f77764324a47e1390ae6d34df', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.033,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('66a56d8f77764324a47e1390ae6d34df', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"The branch opens at 9 [1].","call":"4c0ec7d05eb7","at":0.033,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('66a56d8f77764324a47e1390ae6d34df', 7, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"71a040bf8ebd","at":0.033,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('c36557c176c240418623c35c8f7d9f78', 1, 'run', '{"type":"run","run_id":"c36557c176c240418623c35c8f7d9f78","thread_id":"slack-407f32706ca584f5f6069d72f1f4f612"}');
INSERT INTO public.deskhand_events VALUES ('c36557c176c240418623c35c8f7d9f78', 3, 'step', '{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"payer\"}","call":"5e0e6cb25a59","at":0.016,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('53da18bee04d4af8a982ab085a25a1b8', 1, 'run', '{"type":"run","run_id":"53da18bee04d4af8a982ab085a25a1b8","thread_id":"teams-407f32706ca584f5f6069d72f1f4f612"}');
INSERT INTO public.deskhand_events VALUES ('152a7555838940bdacdb47c88e9b9555', 1, 'run', '{"type":"run","run_id":"152a7555838940bdacdb47c88e9b9555","thread_id":"teams-407f32706ca584f5f6069d72f1f4f612"}');
INSERT INTO public.deskhand_events VALUES ('152a7555838940bdacdb47c88e9b9555', 3, 'step', '{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"payer\"}","call":"7aa93b71520b","at":0.014,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d0902bef46fd49afbe14c754bd35fb7e', 1, 'run', '{"type":"run","run_id":"d0902bef46fd49afbe14c754bd35fb7e","thread_id":"teams-c5f64cda5b4393717d406feeaaf2e26a"}');
INSERT INTO public.deskhand_events VALUES ('d0902bef46fd49afbe14c754bd35fb7e', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是多少？","call":"f0fd8811bd07","at":0.008,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d0902bef46fd49afbe14c754bd35fb7e', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"房贷利率是多少？\"}","call":"5825d379404a","at":0.009,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d0902bef46fd49afbe14c754bd35fb7e', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[2] index.html | Guide\nRead about our hours.\n\n[3] hours.html | Hours\nThe branch opens at 9.","call":"5825d379404a","at":0.056,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('4e20bdbeb180456d8c5040f2aedeabce', 6, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[2] index.html | Guide\nRead about our hours.\n\n[3] hours.html | Hours\nThe branch opens at 9.\n\n[4] vault.md | Vault\nThe vault''s door opens at 8.\n\n[5] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。","call":"873dd304a532","at":0.033,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d1b5e4e54dab4729ac48d3162a2b832b', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"f907823692fc","at":0.029,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('109e05927f3849548abfeb640d61635f', 3, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('db445e4e591a4884b99ed623149f9232', 2, 'token', '{"type":"token","content":"You are welcome.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('499856b3820d4334a7d059c395a14688', 2, 'token', '{"type":"token","content":"You are welcome.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('66a56d8f77764324a47e1390ae6d34df', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"When does the branch open?","call":"4c0ec7d05eb7","at":0.005,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('66a56d8f77764324a47e1390ae6d34df', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"When does the branch open?\"}","call":"efc7dc309857","at":0.005,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('66a56d8f77764324a47e1390ae6d34df', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] hours.html | Hours\nThe branch opens at 9.\n\n[2] index.html | Guide\nRead about our hours.\n\n[3] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。","call":"efc7dc309857","at":0.03,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('3b2da845e33444f2afa0e14ea3645b66', 1, 'run', '{"type":"run","run_id":"3b2da845e33444f2afa0e14ea3645b66","thread_id":"slack-1f4da5758f71b5a46831bfa854b8db74"}');
INSERT INTO public.deskhand_events VALUES ('4e20bdbeb180456d8c5040f2aedeabce', 10, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"9efe6c6d7918","at":0.039,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b5f37d8169424d80afba84f005b8c997', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"89e24b191fca","at":0.061,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('b5f37d8169424d80afba84f005b8c997', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.061,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('b5f37d8169424d80afba84f005b8c997', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('d1b5e4e54dab4729ac48d3162a2b832b', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是多少？","call":"aa4166c2ee5a","at":0.003,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d1b5e4e54dab4729ac48d3162a2b832b', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"房贷利率是多少？\"}","call":"9554ccc075f0","at":0.003,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('d1b5e4e54dab4729ac48d3162a2b832b', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[2] index.html | Guide\nRead about our hours.\n\n[3] hours.html | Hours\nThe branch opens at 9.","call":"9554ccc075f0","at":0.025,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('db445e4e591a4884b99ed623149f9232', 1, 'run', '{"type":"run","run_id":"db445e4e591a4884b99ed623149f9232","thread_id":"help"}');
INSERT INTO public.deskhand_events VALUES ('462dc145e5db461188a552c6e407e598', 1, 'run', '{"type":"run","run_id":"462dc145e5db461188a552c6e407e598","thread_id":"help"}');
INSERT INTO public.deskhand_events VALUES ('462dc145e5db461188a552c6e407e598', 2, 'token', '{"type":"token","content":"I have asked a person to join. Until they do, you can go on asking me.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('462dc145e5db461188a552c6e407e598', 3, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('499856b3820d4334a7d059c395a14688', 1, 'run', '{"type":"run","run_id":"499856b3820d4334a7d059c395a14688","thread_id":"web"}');
INSERT INTO public.deskhand_events VALUES ('66a56d8f77764324a47e1390ae6d34df', 1, 'run', '{"type":"run","run_id":"66a56d8f77764324a47e1390ae6d34df","thread_id":"slack-407f32706ca584f5f6069d72f1f4f612"}');
INSERT INTO public.deskhand_events VALUES ('c36557c176c240418623c35c8f7d9f78', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Binh.","call":"d21f1cac7a5b","at":0.011,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('53da18bee04d4af8a982ab085a25a1b8', 8, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"21fa44146306","at":0.105,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('53da18bee04d4af8a982ab085a25a1b8', 9, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.105,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('53da18bee04d4af8a982ab085a25a1b8', 10, 'token', '{"type":"token","content":"The branch opens at 9 [1].","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('53da18bee04d4af8a982ab085a25a1b8', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('152a7555838940bdacdb47c88e9b9555', 5, 'token', '{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('152a7555838940bdacdb47c88e9b9555', 6, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('d0902bef46fd49afbe14c754bd35fb7e', 8, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"b0b06a611879","at":0.101,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('d0902bef46fd49afbe14c754bd35fb7e', 9, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.101,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('d0902bef46fd49afbe14c754bd35fb7e', 10, 'token', '{"type":"token","content":"房贷利率是 7.2% [1].","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('d0902bef46fd49afbe14c754bd35fb7e', 11, 'done', NULL);
INSERT INTO public.deskhand_handovers VALUES ('462dc145e5db461188a552c6e407e598', 'lotus', 'users', 'chi', 'help', '{"thread_id":"help","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"id":"462dc145e5db461188a552c6e407e598","realm":"users","user_name":"chi","question":"Thanks!","language":"English","requested_at":"2027-01-02T11:42:43.447684Z","taken_by":{"id":"lan","realm":"users","name":"lan"}}', 1798890163.447684, NULL);
INSERT INTO public.deskhand_handovers VALUES ('ac16a6b9a9f54e06aee857b9e82a4613', 'lotus', 'channel:visitors', 'fdaf916f230a21c57506efc2', 'web', '{"thread_id":"web","user_id":"fdaf916f230a21c57506efc2","channel":null,"channel_id":null,"session_id":null,"id":"ac16a6b9a9f54e06aee857b9e82a4613","realm":"channel:visitors","user_name":"","question":"Thanks!","language":"English","requested_at":"2027-01-02T11:42:43.498857Z","taken_by":null}', 1798890163.498857, 0);
INSERT INTO public.deskhand_keys VALUES ('837d4a3293b6dc670917f69eabb457744056f3c871ea63891012e4d20ae8e5fb', 'root', 'admin', 'users', '[]', NULL, 1798890160.2794383, NULL, NULL);
INSERT INTO public.deskhand_keys VALUES ('ee4165507366b7709e748e309fbae73731cd9d3ec9a8de3564e3924b5bcc19a7', 'an', 'user', 'users', '["staff"]', NULL, 1798890160.6045132, NULL, NULL);
INSERT INTO public.deskhand_keys VALUES ('fd29b9c360614704d82199341644b932c8099f8930b5f0b2ac4a35a841140bfa', 'chi', 'user', 'users', '[]', NULL, 1798890160.9634995, NULL, NULL);
INSERT INTO public.deskhand_keys VALUES ('c31b9880dc1a7e62e431542b16cf4886f3170983901586d3cd66128fb3507e1e', 'lan', 'user', 'users', '["support"]', NULL, 1798890162.1093652, NULL, 'lotus');
INSERT INTO public.deskhand_originals VALUES ('3074d3a3834b46d7963b37cb9c2a9e5a', '\x23205661756c740a0a546865207661756c74277320646f6f72206f70656e7320617420382e0a', '', 0);
INSERT INTO public.deskhand_originals VALUES ('8c8ba77b97ca4ed682c14011d777ee29', '\x2320e688bfe8b4b70a0ae688bfe8b4b7e588a9e78e87e698af20372e3225e380820a', '', 0);
INSERT INTO public.deskhand_originals VALUES ('b253bffdec8444b9b575a07bba6c963c', '\xefbbbf3c68746d6c3e3c686561643e3c2f686561643e3c626f64793e3c68313e47756964653c2f68313e3c703e526561642061626f7574203c6120687265663d22686f757273223e6f757220686f7572733c2f613e2e3c2f703e3c2f626f64793e3c2f68746d6c3e', '', 0);
INSERT INTO public.deskhand_originals VALUES ('b99eec9a64194a5798af0d81b20f2be0', '\xefbbbf3c68746d6c3e3c686561643e3c2f686561643e3c626f64793e3c68313e486f7572733c2f68313e3c703e546865206272616e6368206f70656e7320617420392e3c2f703e3c2f626f64793e3c2f68746d6c3e', '', 0);
INSERT INTO public.deskhand_originals VALUES ('f51551a20aa14385b39b840d641dd97b', '\x546865206f666665722069732054414d4152494e442e', '', 0);
INSERT INTO public.deskhand_originals VALUES ('82d8f15b86494553abc3d44c9fc1090e', '\x6974656d2c616d6f756e740a72656e742c313230300a7465612c33300a', '', 0);
INSERT INTO public.deskhand_passages VALUES (1, '3074d3a3834b46d7963b37cb9c2a9e5a', '\xa86023d8386d952c022e3a97906cabda5e01de6ecfaac38449e601911821e5550fc40c01f7e8b23f69f1711e01db48ebef0a7e0ab101fa36d2cb672738a301', 'Vault', '', NULL, 'The vault''s door opens at 8.', 0);
INSERT INTO public.deskhand_passages VALUES (2, '8c8ba77b97ca4ed682c14011d777ee29', '\x4da286ff440996ae00828f78ceca1750e7016c6f6ffdf61ef41b014093b006baaca782021a8e40d216ea0c1f02fec7c98da7daac8c02bd488acc7dc323f6016f652115e5db99fd01498f47bf7d84b66201792cb8fd5e756365015b6b4066a0d14bcf01f3446e99e1edc23901', '房贷', '', NULL, '房贷利率是 7.2%。', 0);
INSERT INTO public.deskhand_passages VALUES (3, 'b253bffdec8444b9b575a07bba6c963c', '\x3a5c9202fa04f56f01cf660812e328333901b724e42917150f7d01c2bc750a56451b09013dc4ebf21318df6a01', 'Guide', '', NULL, 'Read about our hours.', 0);
INSERT INTO public.deskhand_passages VALUES (4, 'b99eec9a64194a5798af0d81b20f2be0', '\x3dc4ebf21318df6a012e3a97906cabda5e0103c53e4c8a2dfab601f7e8b23f69f1711e01db48ebef0a7e0ab10105f915fadd7fba8e01', 'Hours', '', NULL, 'The branch opens at 9.', 0);
INSERT INTO public.deskhand_passages VALUES (5, 'f51551a20aa14385b39b840d641dd97b', '\x2e3a97906cabda5e01c9ff3ba917f47e1001d2c25d29be47ef1a017fdf7e2a3511421901', '', '', NULL, 'The offer is TAMARIND.', 0);
INSERT INTO public.deskhand_passages VALUES (6, '82d8f15b86494553abc3d44c9fc1090e', '\xd8f8d8ff3cab8a8402e47b0bd40c7c877501833ea39170d47d4d021559bf3e2dd30acc0190c484bbc18765ba01245b47cd316a739801', '', '', NULL, 'item: rent | amount: 1200
item: tea | amount: 30', 0);
INSERT INTO public.deskhand_presence VALUES ('lotus', 'users', 'lan', 1798890163.513868);
INSERT INTO public.deskhand_rates VALUES ('2965c4eccfadd762af4e4d35e32c1254', 1798890163.288193, 1);
INSERT INTO public.deskhand_rates VALUES ('d1701c4644fa1963a6c5655f34762d01', 1798890163.2163, 3);
INSERT INTO public.deskhand_runs VALUES ('d2a224af7c144a088003fb13bde5aff5', 'lotus', 'users', 'an', '5c38aefaecbe40088b1a20516c8f9004', NULL, 1798890163.031401, false, true, 'completed', 1, NULL, 0, 11, 'PASS', 'not_found', NULL, NULL, 'Do you sell gold?', 'I searched, and could not find that.', '{"thread_id":"5c38aefaecbe40088b1a20516c8f9004","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"d2a224af7c144a088003fb13bde5aff5","user_name":"an","status":"completed","question":"Do you sell gold?","attachments":[],"created_at":"2027-01-02T11:42:43.031401Z","answer":"I searched, and could not find that.","verdict":"PASS","outcome":"not_found","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":716,"output_tokens":47,"cost":0.004285000000000001},"time_response":0.061,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '["staff"]', NULL, 'dismissed', NULL);
INSERT INTO public.deskhand_runs VALUES ('62a288d6a5b64d4295f1f7a77e9f031e', 'lotus', 'users', 'an', '1aa644cf6ace483fa6f14a86e1e872e6', NULL, 1798890162.961564, false, true, 'completed', 1, NULL, 0, 11, 'PASS', 'not_found', NULL, NULL, 'Có phòng tập không?', 'I searched, and could not find that.', '{"thread_id":"1aa644cf6ace483fa6f14a86e1e872e6","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"62a288d6a5b64d4295f1f7a77e9f031e","user_name":"an","status":"completed","question":"Có phòng tập không?","attachments":[],"created_at":"2027-01-02T11:42:42.961564Z","answer":"I searched, and could not find that.","verdict":"PASS","outcome":"not_found","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":719,"output_tokens":47,"cost":0.0043},"time_response":0.064,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '["staff"]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('14ffdafa469641698cacd3c5c3e223a2', 'lotus', 'users', 'an', 'offer', NULL, 1798890162.380678, false, true, 'completed', 1, NULL, 0, 13, 'PASS', 'answered', NULL, NULL, 'What is the offer?', 'The offer is TAMARIND [5].', '{"thread_id":"offer","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"14ffdafa469641698cacd3c5c3e223a2","user_name":"an","status":"completed","question":"What is the offer?","attachments":[{"id":"f51551a20aa14385b39b840d641dd97b","name":"ưu đãi.md","size":22,"detail":""},{"id":"82d8f15b86494553abc3d44c9fc1090e","name":"预算.csv","size":29,"detail":""}],"created_at":"2027-01-02T11:42:42.380678Z","answer":"The offer is TAMARIND [5].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[{"id":5,"kind":"document","title":"ưu đãi.md","location":"ưu đãi.md","excerpt":"The offer is TAMARIND.","request":"","document_id":"f51551a20aa14385b39b840d641dd97b","url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":780,"output_tokens":45,"cost":0.004575},"time_response":0.462,"detail":null,"cause":null,"notice":null}', 'null', NULL, 'Ưu đãi của tôi', '["staff"]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('e66a8fdbcb734c458f061b6ba839507a', 'lotus', 'users', 'an', 'f374954027c1405f906fd22c583890e2', NULL, 1798890162.890648, false, true, 'completed', 1, NULL, 0, 11, 'PASS', 'not_found', NULL, NULL, 'Is there parking?', 'I searched, and could not find that.', '{"thread_id":"f374954027c1405f906fd22c583890e2","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"e66a8fdbcb734c458f061b6ba839507a","user_name":"an","status":"completed","question":"Is there parking?","attachments":[],"created_at":"2027-01-02T11:42:42.890648Z","answer":"I searched, and could not find that.","verdict":"PASS","outcome":"not_found","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":716,"output_tokens":47,"cost":0.004285000000000001},"time_response":0.065,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '["staff"]', NULL, '4e20bdbeb180456d8c5040f2aedeabce', NULL);
INSERT INTO public.deskhand_runs VALUES ('87ac567e7fba4b5c932627140e1af4a1', 'lotus', 'users', 'an', 'past', NULL, 1798890163.366214, false, true, 'completed', 1, NULL, 0, 3, NULL, NULL, NULL, NULL, '', 'Nobody is there just now. Your request is waiting, and the reply will come here.', '{"thread_id":"past","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"87ac567e7fba4b5c932627140e1af4a1","user_name":"an","status":"completed","question":"","attachments":[],"created_at":"2027-01-02T11:42:43.366214Z","answer":"Nobody is there just now. Your request is waiting, and the reply will come here.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"asked","name":"","unattended":true}}', 'null', NULL, NULL, '["staff"]', NULL, NULL, 'asked');
INSERT INTO public.deskhand_runs VALUES ('b5f37d8169424d80afba84f005b8c997', 'lotus', 'channel:visitors', 'fdaf916f230a21c57506efc2', 'web', NULL, 1798890163.215194, false, true, 'completed', 1, NULL, 0, 11, 'PASS', 'answered', NULL, NULL, 'When does the branch open?', 'The branch opens at 9 [1].', '{"thread_id":"web","user_id":"fdaf916f230a21c57506efc2","channel":null,"channel_id":null,"session_id":null,"run_id":"b5f37d8169424d80afba84f005b8c997","user_name":"","status":"completed","question":"When does the branch open?","attachments":[],"created_at":"2027-01-02T11:42:43.215194Z","answer":"The branch opens at 9 [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"9","start":20,"kind":"found","source":1,"place":[20,21],"sum":""}],"sources":[{"id":1,"kind":"document","title":"Hours","location":"hours.html","excerpt":"The branch opens at 9.","request":"","document_id":"b99eec9a64194a5798af0d81b20f2be0","url":"SITE_URL/guide/hours"}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":589,"output_tokens":46,"cost":0.003635},"time_response":0.061,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('aa317f68a8f843928e1c3f0768495aae', 'lotus', 'users', 'an', 'past', NULL, 1798890163.421625, false, true, 'completed', 1, NULL, 0, 3, NULL, NULL, NULL, NULL, '', 'You are talking to the assistant again.', '{"thread_id":"past","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"aa317f68a8f843928e1c3f0768495aae","user_name":"an","status":"completed","question":"","attachments":[],"created_at":"2027-01-02T11:42:43.421625Z","answer":"You are talking to the assistant again.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"returned","name":"","unattended":false}}', 'null', NULL, NULL, '[]', NULL, NULL, 'returned');
INSERT INTO public.deskhand_runs VALUES ('462dc145e5db461188a552c6e407e598', 'lotus', 'users', 'chi', 'help', NULL, 1798890163.447684, false, true, 'completed', 1, NULL, 0, 3, NULL, NULL, NULL, NULL, '', 'I have asked a person to join. Until they do, you can go on asking me.', '{"thread_id":"help","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"462dc145e5db461188a552c6e407e598","user_name":"chi","status":"completed","question":"","attachments":[],"created_at":"2027-01-02T11:42:43.447684Z","answer":"I have asked a person to join. Until they do, you can go on asking me.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"asked","name":"","unattended":false}}', 'null', NULL, NULL, '[]', NULL, NULL, 'asked');
INSERT INTO public.deskhand_runs VALUES ('8366fd71836c49f8b74d9faaae069f8a', 'lotus', 'users', 'chi', 'help', NULL, 1798890163.461316, false, true, 'completed', 1, NULL, 0, 3, NULL, NULL, NULL, NULL, '', 'lan has joined the conversation.', '{"thread_id":"help","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"8366fd71836c49f8b74d9faaae069f8a","user_name":"chi","status":"completed","question":"","attachments":[],"created_at":"2027-01-02T11:42:43.461316Z","answer":"lan has joined the conversation.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"taken","name":"lan","unattended":false}}', 'null', NULL, NULL, '[]', NULL, NULL, 'taken');
INSERT INTO public.deskhand_runs VALUES ('4e20bdbeb180456d8c5040f2aedeabce', 'lotus', '(gaps)', 'root', '0577072255694fe78f487e6568dbd78f', NULL, 1798890163.111859, false, true, 'completed', 1, NULL, 0, 13, 'PASS', 'answered', NULL, NULL, 'Is there parking?', 'Parking is free for 90 minutes [1].', '{"thread_id":"0577072255694fe78f487e6568dbd78f","user_id":"root","channel":null,"channel_id":null,"session_id":null,"run_id":"4e20bdbeb180456d8c5040f2aedeabce","user_name":"root","status":"completed","question":"Is there parking?","attachments":[],"created_at":"2027-01-02T11:42:43.111859Z","answer":"Parking is free for 90 minutes [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"90 minutes","start":20,"kind":"found","source":1,"place":[20,30],"sum":""}],"sources":[{"id":1,"kind":"document","title":"Is there parking?","location":"Approved answer, root, 2027-01-02","excerpt":"Parking is free for 90 minutes.","request":"","document_id":null,"url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":804,"output_tokens":47,"cost":0.004725},"time_response":0.07,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '["staff"]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('0427ed72246744538fc5abf73d516b9b', 'lotus', 'users', 'an', 'past', NULL, 1798890163.390727, false, true, 'completed', 1, NULL, 0, 2, NULL, NULL, NULL, NULL, 'Thẻ của tôi bị khóa.', '', '{"thread_id":"past","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"0427ed72246744538fc5abf73d516b9b","user_name":"an","status":"completed","question":"Thẻ của tôi bị khóa.","attachments":[],"created_at":"2027-01-02T11:42:43.390727Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"message","name":"lan","unattended":false}}', 'null', NULL, NULL, '["staff"]', NULL, NULL, 'message');
INSERT INTO public.deskhand_runs VALUES ('6a2638a825564c7a9e3c0c53b604398f', 'lotus', 'users', 'chi', 'help', NULL, 1798890163.465867, false, true, 'completed', 1, NULL, 0, 2, NULL, NULL, NULL, NULL, 'Thẻ của tôi bị khóa.', '', '{"thread_id":"help","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"6a2638a825564c7a9e3c0c53b604398f","user_name":"chi","status":"completed","question":"Thẻ của tôi bị khóa.","attachments":[],"created_at":"2027-01-02T11:42:43.465867Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"message","name":"lan","unattended":false}}', 'null', NULL, NULL, '[]', NULL, NULL, 'message');
INSERT INTO public.deskhand_runs VALUES ('ac16a6b9a9f54e06aee857b9e82a4613', 'lotus', 'channel:visitors', 'fdaf916f230a21c57506efc2', 'web', NULL, 1798890163.498857, false, true, 'completed', 1, NULL, 0, 3, NULL, NULL, NULL, NULL, '', 'I have asked a person to join. Until they do, you can go on asking me.', '{"thread_id":"web","user_id":"fdaf916f230a21c57506efc2","channel":null,"channel_id":null,"session_id":null,"run_id":"ac16a6b9a9f54e06aee857b9e82a4613","user_name":"","status":"completed","question":"","attachments":[],"created_at":"2027-01-02T11:42:43.498857Z","answer":"I have asked a person to join. Until they do, you can go on asking me.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"asked","name":"","unattended":false}}', 'null', NULL, NULL, '[]', NULL, NULL, 'asked');
INSERT INTO public.deskhand_runs VALUES ('e7b4babc2a5147ab94d191253c8d8890', 'lotus', 'users', 'an', 'past', NULL, 1798890163.383173, false, true, 'completed', 1, NULL, 0, 3, NULL, NULL, NULL, NULL, '', 'lan has joined the conversation.', '{"thread_id":"past","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"e7b4babc2a5147ab94d191253c8d8890","user_name":"an","status":"completed","question":"","attachments":[],"created_at":"2027-01-02T11:42:43.383173Z","answer":"lan has joined the conversation.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"taken","name":"lan","unattended":false}}', 'null', NULL, NULL, '[]', NULL, NULL, 'taken');
INSERT INTO public.deskhand_runs VALUES ('d1b5e4e54dab4729ac48d3162a2b832b', 'lotus', 'channel:customers', 'binh', 'loan', NULL, 1798890163.287193, false, true, 'completed', 1, NULL, 0, 11, 'PASS', 'answered', NULL, NULL, '房贷利率是多少？', '房贷利率是 7.2% [1].', '{"thread_id":"loan","user_id":"binh","channel":null,"channel_id":null,"session_id":null,"run_id":"d1b5e4e54dab4729ac48d3162a2b832b","user_name":"","status":"completed","question":"房贷利率是多少？","attachments":[],"created_at":"2027-01-02T11:42:43.287193Z","answer":"房贷利率是 7.2% [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"7.2%","start":6,"kind":"found","source":1,"place":[6,10],"sum":""}],"sources":[{"id":1,"kind":"document","title":"房贷","location":"贷款/房贷.md","excerpt":"房贷利率是 7.2%。","request":"","document_id":"8c8ba77b97ca4ed682c14011d777ee29","url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":570,"output_tokens":43,"cost":0.003495},"time_response":0.06,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('109e05927f3849548abfeb640d61635f', 'lotus', 'users', 'an', 'past', NULL, 1798890163.355387, false, true, 'completed', 1, NULL, 0, 3, 'UNCHECKED', 'answered', NULL, NULL, 'Thanks!', 'You are welcome.', '{"thread_id":"past","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"109e05927f3849548abfeb640d61635f","user_name":"an","status":"completed","question":"Thanks!","attachments":[],"created_at":"2027-01-02T11:42:43.355387Z","answer":"You are welcome.","verdict":"UNCHECKED","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":1,"input_tokens":184,"output_tokens":3,"cost":0.000965},"time_response":0.004,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '["staff"]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('c396ba55c5a445c4aeb145d8e0839104', 'lotus', 'users', 'an', 'past', 'over', 1798890163.406367, false, true, 'completed', 1, NULL, 0, 3, NULL, NULL, NULL, NULL, '', 'Tôi đang kiểm tra.', '{"thread_id":"past","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"c396ba55c5a445c4aeb145d8e0839104","user_name":"an","status":"completed","question":"","attachments":[],"created_at":"2027-01-02T11:42:43.406367Z","answer":"Tôi đang kiểm tra.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"reply","name":"lan","unattended":false}}', 'null', NULL, NULL, '[]', NULL, NULL, 'reply');
INSERT INTO public.deskhand_runs VALUES ('db445e4e591a4884b99ed623149f9232', 'lotus', 'users', 'chi', 'help', NULL, 1798890163.432606, false, true, 'completed', 1, NULL, 0, 3, 'UNCHECKED', 'answered', NULL, NULL, 'Thanks!', 'You are welcome.', '{"thread_id":"help","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"db445e4e591a4884b99ed623149f9232","user_name":"chi","status":"completed","question":"Thanks!","attachments":[],"created_at":"2027-01-02T11:42:43.432606Z","answer":"You are welcome.","verdict":"UNCHECKED","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":1,"input_tokens":179,"output_tokens":3,"cost":0.00094},"time_response":0.008,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('c36557c176c240418623c35c8f7d9f78', 'lotus', 'channel:slack', 'an', 'slack-407f32706ca584f5f6069d72f1f4f612', 'slack-fc5bbedf73a58f7e079c735321d670c3', 1798890165.573197, false, false, 'waiting', 1, NULL, 0, 6, NULL, NULL, NULL, NULL, 'Pay Binh.', 'Waiting for approval: `pay`.', '{"thread_id":"slack-407f32706ca584f5f6069d72f1f4f612","user_id":"an","channel":"slack","channel_id":"dm-an","session_id":null,"run_id":"c36557c176c240418623c35c8f7d9f78","user_name":"An","status":"waiting","question":"Pay Binh.","attachments":[],"created_at":"2027-01-02T11:42:45.573197Z","answer":"Waiting for approval: `pay`.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[{"id":"020293d7377041f1ae098cf1f98ec90a","run_id":"c36557c176c240418623c35c8f7d9f78","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"an","user_name":"An","by":null,"requested_at":"2027-01-02T11:42:45.593605Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null}],"decisions":[],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":422,"output_tokens":60,"cost":0.0030099999999999997},"time_response":0.019,"detail":null,"cause":null,"notice":null}', 'null', '{"version":1,"run_id":"c36557c176c240418623c35c8f7d9f78","thread_id":"slack-407f32706ca584f5f6069d72f1f4f612","user":{"id":"an","realm":"channel:slack","groups":[],"role":"user","name":"An","attributes":{}},"by_key":false,"visitor":null,"shared_thread":false,"history":[{"question":"When does the branch open?","answer":"The branch opens at 9.","passed":true,"topic":"Hours","sources":[{"location":"hours.html","code":"","document_id":"b99eec9a64194a5798af0d81b20f2be0"}],"specialists":["library"],"stopped":false,"handover":null}],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"Pay Binh.","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Pay Binh.","final":true},"bound":{},"id":"4d8ba8749","key":"d21f1cac7a5b4f12a64d3c08aca1b453","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Pay Binh.","query":"Pay Binh.","prefetched":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"payer"},"bound":{},"id":"cbc43141d","key":"5e0e6cb25a594421885d32c1636a27a7","result":"","evidence":[1],"extents":[],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","hindrance":null,"saved":null},{"tool":"pay","arguments":{"to":"binh"},"bound":{},"id":"9217a1905","key":"020293d7377041f1ae098cf1f98ec90a","result":null,"evidence":[],"extents":[],"failed":false,"work":null,"approval":{"id":"020293d7377041f1ae098cf1f98ec90a","run_id":"c36557c176c240418623c35c8f7d9f78","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"an","user_name":"An","by":null,"requested_at":"2027-01-02T11:42:45.593605Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null},"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"balance","args":{"account":"payer"},"tool_call_id":"cbc43141d","part_kind":"tool-call"},{"tool_name":"pay","args":{"to":"binh"},"tool_call_id":"9217a1905","part_kind":"tool-call"}],"usage":{"input_tokens":175,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":40,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:45.592466Z","request_timestamp":"2027-01-02T11:42:45.590669Z","duration":"PT0.002003S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:45599/v1/","canonical_system":"openai-compatible","provider_details":{"finish_reason":"tool_calls","timestamp":"1970-01-01T00:00:01Z"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Pay Binh.","final":true},"tool_call_id":"4d8ba8749","part_kind":"tool-call"}],"usage":{"input_tokens":247,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:45.587366Z","request_timestamp":"2027-01-02T11:42:45.578732Z","duration":"PT0.00892S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:45599/v1/","canonical_system":"openai-compatible","provider_details":{"finish_reason":"tool_calls","timestamp":"1970-01-01T00:00:01Z"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"payer\"}","document_id":null,"url":null}],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":422,"output_tokens":60,"cost":0.0030099999999999997},"usage_by_model":{"scripted":{"model_calls":2,"input_tokens":422,"output_tokens":60,"cost":0.0030099999999999997}},"cause":null,"seconds":0.019,"routed":false,"cut_short":false,"calls_under_way":0,"crashes":0}', NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('04d7df78d723473a915fac7210f50949', 'lotus', 'users', 'chi', 'help', 'taken', 1798890163.473487, false, true, 'completed', 1, NULL, 0, 3, NULL, NULL, NULL, NULL, '', 'Tôi đang kiểm tra.', '{"thread_id":"help","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"04d7df78d723473a915fac7210f50949","user_name":"chi","status":"completed","question":"","attachments":[],"created_at":"2027-01-02T11:42:43.473487Z","answer":"Tôi đang kiểm tra.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"reply","name":"lan","unattended":false}}', 'null', NULL, NULL, '[]', NULL, NULL, 'reply');
INSERT INTO public.deskhand_runs VALUES ('499856b3820d4334a7d059c395a14688', 'lotus', 'channel:visitors', 'fdaf916f230a21c57506efc2', 'web', NULL, 1798890163.485193, false, true, 'completed', 1, NULL, 0, 3, 'UNCHECKED', 'answered', NULL, NULL, 'Thanks!', 'You are welcome.', '{"thread_id":"web","user_id":"fdaf916f230a21c57506efc2","channel":null,"channel_id":null,"session_id":null,"run_id":"499856b3820d4334a7d059c395a14688","user_name":"","status":"completed","question":"Thanks!","attachments":[],"created_at":"2027-01-02T11:42:43.485193Z","answer":"You are welcome.","verdict":"UNCHECKED","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":1,"input_tokens":224,"output_tokens":3,"cost":0.001165},"time_response":0.005,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('66a56d8f77764324a47e1390ae6d34df', 'lotus', 'channel:slack', 'an', 'slack-407f32706ca584f5f6069d72f1f4f612', 'slack-98336d9d1b684756455f4db2c62d0d39', 1798890163.527271, false, false, 'completed', 1, NULL, 0, 11, 'PASS', 'answered', 'up', NULL, 'When does the branch open?', 'The branch opens at 9 [1].', '{"thread_id":"slack-407f32706ca584f5f6069d72f1f4f612","user_id":"an","channel":"slack","channel_id":"dm-an","session_id":null,"run_id":"66a56d8f77764324a47e1390ae6d34df","user_name":"An","status":"completed","question":"When does the branch open?","attachments":[],"created_at":"2027-01-02T11:42:43.527271Z","answer":"The branch opens at 9 [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"9","start":20,"kind":"found","source":1,"place":[20,21],"sum":""}],"sources":[{"id":1,"kind":"document","title":"Hours","location":"hours.html","excerpt":"The branch opens at 9.","request":"","document_id":"b99eec9a64194a5798af0d81b20f2be0","url":"SITE_URL/guide/hours"}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":660,"output_tokens":46,"cost":0.0039900000000000005},"time_response":0.066,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('53da18bee04d4af8a982ab085a25a1b8', 'lotus', 'channel:teams', 'an', 'teams-407f32706ca584f5f6069d72f1f4f612', 'teams-98336d9d1b684756455f4db2c62d0d39', 1798890167.657398, false, false, 'completed', 1, NULL, 0, 11, 'PASS', 'answered', 'up', NULL, 'When does the branch open?', 'The branch opens at 9 [1].', '{"thread_id":"teams-407f32706ca584f5f6069d72f1f4f612","user_id":"an","channel":"teams","channel_id":"dm-an","session_id":null,"run_id":"53da18bee04d4af8a982ab085a25a1b8","user_name":"An","status":"completed","question":"When does the branch open?","attachments":[],"created_at":"2027-01-02T11:42:47.657398Z","answer":"The branch opens at 9 [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"9","start":20,"kind":"found","source":1,"place":[20,21],"sum":""}],"sources":[{"id":1,"kind":"document","title":"Hours","location":"hours.html","excerpt":"The branch opens at 9.","request":"","document_id":"b99eec9a64194a5798af0d81b20f2be0","url":"SITE_URL/guide/hours"}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":660,"output_tokens":46,"cost":0.0039900000000000005},"time_response":0.105,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('152a7555838940bdacdb47c88e9b9555', 'lotus', 'channel:teams', 'an', 'teams-407f32706ca584f5f6069d72f1f4f612', 'teams-fc5bbedf73a58f7e079c735321d670c3', 1798890169.260131, false, false, 'waiting', 1, NULL, 0, 6, NULL, NULL, NULL, NULL, 'Pay Binh.', 'Waiting for approval: `pay`.', '{"thread_id":"teams-407f32706ca584f5f6069d72f1f4f612","user_id":"an","channel":"teams","channel_id":"dm-an","session_id":null,"run_id":"152a7555838940bdacdb47c88e9b9555","user_name":"An","status":"waiting","question":"Pay Binh.","attachments":[],"created_at":"2027-01-02T11:42:49.260131Z","answer":"Waiting for approval: `pay`.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[{"id":"f8c1afbf7c7d4306adde293cfd845fab","run_id":"152a7555838940bdacdb47c88e9b9555","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"an","user_name":"An","by":null,"requested_at":"2027-01-02T11:42:49.278521Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null}],"decisions":[],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":422,"output_tokens":60,"cost":0.0030099999999999997},"time_response":0.017,"detail":null,"cause":null,"notice":null}', 'null', '{"version":1,"run_id":"152a7555838940bdacdb47c88e9b9555","thread_id":"teams-407f32706ca584f5f6069d72f1f4f612","user":{"id":"an","realm":"channel:teams","groups":[],"role":"user","name":"An","attributes":{}},"by_key":false,"visitor":null,"shared_thread":false,"history":[{"question":"When does the branch open?","answer":"The branch opens at 9.","passed":true,"topic":"Hours","sources":[{"location":"hours.html","code":"","document_id":"b99eec9a64194a5798af0d81b20f2be0"}],"specialists":["library"],"stopped":false,"handover":null}],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"Pay Binh.","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Pay Binh.","final":true},"bound":{},"id":"146344858","key":"40ba86f1307f42c9a11ee465aa17878e","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Pay Binh.","query":"Pay Binh.","prefetched":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"payer"},"bound":{},"id":"7ac727b96","key":"7aa93b71520b4275a0eefa251a82df1c","result":"","evidence":[1],"extents":[],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","hindrance":null,"saved":null},{"tool":"pay","arguments":{"to":"binh"},"bound":{},"id":"ed9d0de1a","key":"f8c1afbf7c7d4306adde293cfd845fab","result":null,"evidence":[],"extents":[],"failed":false,"work":null,"approval":{"id":"f8c1afbf7c7d4306adde293cfd845fab","run_id":"152a7555838940bdacdb47c88e9b9555","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"an","user_name":"An","by":null,"requested_at":"2027-01-02T11:42:49.278521Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null},"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"balance","args":{"account":"payer"},"tool_call_id":"7ac727b96","part_kind":"tool-call"},{"tool_name":"pay","args":{"to":"binh"},"tool_call_id":"ed9d0de1a","part_kind":"tool-call"}],"usage":{"input_tokens":175,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":40,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:49.277021Z","request_timestamp":"2027-01-02T11:42:49.274833Z","duration":"PT0.00244S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:45599/v1/","canonical_system":"openai-compatible","provider_details":{"finish_reason":"tool_calls","timestamp":"1970-01-01T00:00:01Z"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Pay Binh.","final":true},"tool_call_id":"146344858","part_kind":"tool-call"}],"usage":{"input_tokens":247,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:49.270704Z","request_timestamp":"2027-01-02T11:42:49.265412Z","duration":"PT0.005604S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:45599/v1/","canonical_system":"openai-compatible","provider_details":{"finish_reason":"tool_calls","timestamp":"1970-01-01T00:00:01Z"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"payer\"}","document_id":null,"url":null}],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":422,"output_tokens":60,"cost":0.0030099999999999997},"usage_by_model":{"scripted":{"model_calls":2,"input_tokens":422,"output_tokens":60,"cost":0.0030099999999999997}},"cause":null,"seconds":0.017,"routed":false,"cut_short":false,"calls_under_way":0,"crashes":0}', NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('d0902bef46fd49afbe14c754bd35fb7e', 'lotus', 'channel:teams', 'chi-teams', 'teams-c5f64cda5b4393717d406feeaaf2e26a', 'teams-daad6d291bbd5913fe6aa7ad1372eee0', 1798890172.829686, false, false, 'completed', 1, NULL, 0, 11, 'PASS', 'answered', NULL, NULL, '房贷利率是多少？', '房贷利率是 7.2% [1].', '{"thread_id":"teams-c5f64cda5b4393717d406feeaaf2e26a","user_id":"chi-teams","channel":"teams","channel_id":"dm-chi-teams","session_id":null,"run_id":"d0902bef46fd49afbe14c754bd35fb7e","user_name":"Chi-Teams","status":"completed","question":"房贷利率是多少？","attachments":[],"created_at":"2027-01-02T11:42:52.829686Z","answer":"房贷利率是 7.2% [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"7.2%","start":6,"kind":"found","source":1,"place":[6,10],"sum":""}],"sources":[{"id":1,"kind":"document","title":"房贷","location":"贷款/房贷.md","excerpt":"房贷利率是 7.2%。","request":"","document_id":"8c8ba77b97ca4ed682c14011d777ee29","url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":645,"output_tokens":43,"cost":0.0038699999999999997},"time_response":0.101,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('3b2da845e33444f2afa0e14ea3645b66', 'lotus', 'channel:slack', 'chi-slack', 'slack-1f4da5758f71b5a46831bfa854b8db74', 'slack-4c3db46f098693baaac01ffaf131acbe', 1798890172.832661, false, false, 'completed', 1, NULL, 0, 11, 'PASS', 'answered', NULL, NULL, '房贷利率是多少？', '房贷利率是 7.2% [1].', '{"thread_id":"slack-1f4da5758f71b5a46831bfa854b8db74","user_id":"chi-slack","channel":"slack","channel_id":"dm-chi-slack","session_id":null,"run_id":"3b2da845e33444f2afa0e14ea3645b66","user_name":"Chi-Slack","status":"completed","question":"房贷利率是多少？","attachments":[],"created_at":"2027-01-02T11:42:52.832661Z","answer":"房贷利率是 7.2% [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"7.2%","start":6,"kind":"found","source":1,"place":[6,10],"sum":""}],"sources":[{"id":1,"kind":"document","title":"房贷","location":"贷款/房贷.md","excerpt":"房贷利率是 7.2%。","request":"","document_id":"8c8ba77b97ca4ed682c14011d777ee29","url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":645,"output_tokens":43,"cost":0.0038699999999999997},"time_response":0.098,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_secrets VALUES ('visitors', '11a5ed216cdd5b21b7de952bdcf808a5b718f8466af570d7659ee9f64ff7b75d');
INSERT INTO public.deskhand_segments VALUES (0, 'a6b1da142f50480b95e7d686a6e89cd8');
INSERT INTO public.deskhand_source_notes VALUES ('SITE_KEY', 'NOTE_0_KEY', '{"name": "index.html", "version": "3548ee9245dabcf9675378aea09a98c205ba7a9f22e41eb6da54e18593ff4333", "links": ["SITE_URL/guide/hours"], "validators": {"If-None-Match": "\"1\""}}');
INSERT INTO public.deskhand_source_notes VALUES ('SITE_KEY', 'NOTE_1_KEY', '{"name": "hours.html", "version": "a48de011fd557efc21fea4439ca8b4452a4d5d7d43b8cfbed5f1edc1fef06bd1", "validators": {"If-None-Match": "\"1\""}}');
INSERT INTO public.deskhand_sources VALUES ('INTERNAL_KEY', 'lotus', '601d78c9166ae865', NULL, NULL, 1798890158.786693, NULL, 1798890159.043628, '{"indexed":1,"deleted":0,"failed":0,"skipped":{},"problems":[],"remarks":[]}');
INSERT INTO public.deskhand_sources VALUES ('DOCS_KEY', 'lotus', 'b83a4e464f566547', NULL, NULL, 1798890158.785754, NULL, 1798890159.052916, '{"indexed":1,"deleted":0,"failed":0,"skipped":{},"problems":[],"remarks":[]}');
INSERT INTO public.deskhand_sources VALUES ('SITE_KEY', 'lotus', 'e25bbc11448c0dc3', NULL, NULL, 1798890159.778216, NULL, 1798890159.842266, '{"indexed":2,"deleted":0,"failed":0,"skipped":{},"problems":[],"remarks":[]}');
INSERT INTO public.deskhand_usage VALUES ('14ffdafa469641698cacd3c5c3e223a2', '', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'answered', NULL, 0.462, 780, 45, 0.004575);
INSERT INTO public.deskhand_usage VALUES ('14ffdafa469641698cacd3c5c3e223a2', 'scripted', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'answered', NULL, 0.462, 780, 45, 0.004575);
INSERT INTO public.deskhand_usage VALUES ('e66a8fdbcb734c458f061b6ba839507a', '', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'not_found', NULL, 0.065, 716, 47, 0.004285000000000001);
INSERT INTO public.deskhand_usage VALUES ('e66a8fdbcb734c458f061b6ba839507a', 'scripted', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'not_found', NULL, 0.065, 716, 47, 0.004285000000000001);
INSERT INTO public.deskhand_usage VALUES ('62a288d6a5b64d4295f1f7a77e9f031e', '', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'not_found', NULL, 0.064, 719, 47, 0.0043);
INSERT INTO public.deskhand_usage VALUES ('62a288d6a5b64d4295f1f7a77e9f031e', 'scripted', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'not_found', NULL, 0.064, 719, 47, 0.0043);
INSERT INTO public.deskhand_usage VALUES ('d2a224af7c144a088003fb13bde5aff5', '', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'not_found', NULL, 0.061, 716, 47, 0.004285000000000001);
INSERT INTO public.deskhand_usage VALUES ('d2a224af7c144a088003fb13bde5aff5', 'scripted', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'not_found', NULL, 0.061, 716, 47, 0.004285000000000001);
INSERT INTO public.deskhand_usage VALUES ('4e20bdbeb180456d8c5040f2aedeabce', '', 'lotus', '2027-01-02', '(gaps)', 'root', 'root', 'completed', 'PASS', 'answered', NULL, 0.07, 804, 47, 0.004725);
INSERT INTO public.deskhand_usage VALUES ('4e20bdbeb180456d8c5040f2aedeabce', 'scripted', 'lotus', '2027-01-02', '(gaps)', 'root', 'root', 'completed', 'PASS', 'answered', NULL, 0.07, 804, 47, 0.004725);
INSERT INTO public.deskhand_usage VALUES ('b5f37d8169424d80afba84f005b8c997', '', 'lotus', '2027-01-02', 'channel:visitors', 'fdaf916f230a21c57506efc2', '', 'completed', 'PASS', 'answered', NULL, 0.061, 589, 46, 0.003635);
INSERT INTO public.deskhand_usage VALUES ('b5f37d8169424d80afba84f005b8c997', 'scripted', 'lotus', '2027-01-02', 'channel:visitors', 'fdaf916f230a21c57506efc2', '', 'completed', 'PASS', 'answered', NULL, 0.061, 589, 46, 0.003635);
INSERT INTO public.deskhand_usage VALUES ('d1b5e4e54dab4729ac48d3162a2b832b', '', 'lotus', '2027-01-02', 'channel:customers', 'binh', '', 'completed', 'PASS', 'answered', NULL, 0.06, 570, 43, 0.003495);
INSERT INTO public.deskhand_usage VALUES ('d1b5e4e54dab4729ac48d3162a2b832b', 'scripted', 'lotus', '2027-01-02', 'channel:customers', 'binh', '', 'completed', 'PASS', 'answered', NULL, 0.06, 570, 43, 0.003495);
INSERT INTO public.deskhand_usage VALUES ('109e05927f3849548abfeb640d61635f', '', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'UNCHECKED', 'answered', NULL, 0.004, 184, 3, 0.000965);
INSERT INTO public.deskhand_usage VALUES ('109e05927f3849548abfeb640d61635f', 'scripted', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'UNCHECKED', 'answered', NULL, 0.004, 184, 3, 0.000965);
INSERT INTO public.deskhand_usage VALUES ('db445e4e591a4884b99ed623149f9232', '', 'lotus', '2027-01-02', 'users', 'chi', 'chi', 'completed', 'UNCHECKED', 'answered', NULL, 0.008, 179, 3, 0.00094);
INSERT INTO public.deskhand_usage VALUES ('db445e4e591a4884b99ed623149f9232', 'scripted', 'lotus', '2027-01-02', 'users', 'chi', 'chi', 'completed', 'UNCHECKED', 'answered', NULL, 0.008, 179, 3, 0.00094);
INSERT INTO public.deskhand_usage VALUES ('499856b3820d4334a7d059c395a14688', '', 'lotus', '2027-01-02', 'channel:visitors', 'fdaf916f230a21c57506efc2', '', 'completed', 'UNCHECKED', 'answered', NULL, 0.005, 224, 3, 0.001165);
INSERT INTO public.deskhand_usage VALUES ('499856b3820d4334a7d059c395a14688', 'scripted', 'lotus', '2027-01-02', 'channel:visitors', 'fdaf916f230a21c57506efc2', '', 'completed', 'UNCHECKED', 'answered', NULL, 0.005, 224, 3, 0.001165);
INSERT INTO public.deskhand_usage VALUES ('66a56d8f77764324a47e1390ae6d34df', '', 'lotus', '2027-01-02', 'channel:slack', 'an', 'An', 'completed', 'PASS', 'answered', 'up', 0.066, 660, 46, 0.0039900000000000005);
INSERT INTO public.deskhand_usage VALUES ('66a56d8f77764324a47e1390ae6d34df', 'scripted', 'lotus', '2027-01-02', 'channel:slack', 'an', 'An', 'completed', 'PASS', 'answered', 'up', 0.066, 660, 46, 0.0039900000000000005);
INSERT INTO public.deskhand_usage VALUES ('c36557c176c240418623c35c8f7d9f78', '', 'lotus', '2027-01-02', 'channel:slack', 'an', 'An', 'waiting', NULL, NULL, NULL, 0.019, 422, 60, 0.0030099999999999997);
INSERT INTO public.deskhand_usage VALUES ('c36557c176c240418623c35c8f7d9f78', 'scripted', 'lotus', '2027-01-02', 'channel:slack', 'an', 'An', 'waiting', NULL, NULL, NULL, 0.019, 422, 60, 0.0030099999999999997);
INSERT INTO public.deskhand_usage VALUES ('53da18bee04d4af8a982ab085a25a1b8', '', 'lotus', '2027-01-02', 'channel:teams', 'an', 'An', 'completed', 'PASS', 'answered', 'up', 0.105, 660, 46, 0.0039900000000000005);
INSERT INTO public.deskhand_usage VALUES ('53da18bee04d4af8a982ab085a25a1b8', 'scripted', 'lotus', '2027-01-02', 'channel:teams', 'an', 'An', 'completed', 'PASS', 'answered', 'up', 0.105, 660, 46, 0.0039900000000000005);
INSERT INTO public.deskhand_usage VALUES ('152a7555838940bdacdb47c88e9b9555', '', 'lotus', '2027-01-02', 'channel:teams', 'an', 'An', 'waiting', NULL, NULL, NULL, 0.017, 422, 60, 0.0030099999999999997);
INSERT INTO public.deskhand_usage VALUES ('152a7555838940bdacdb47c88e9b9555', 'scripted', 'lotus', '2027-01-02', 'channel:teams', 'an', 'An', 'waiting', NULL, NULL, NULL, 0.017, 422, 60, 0.0030099999999999997);
INSERT INTO public.deskhand_usage VALUES ('d0902bef46fd49afbe14c754bd35fb7e', '', 'lotus', '2027-01-02', 'channel:teams', 'chi-teams', 'Chi-Teams', 'completed', 'PASS', 'answered', NULL, 0.101, 645, 43, 0.0038699999999999997);
INSERT INTO public.deskhand_usage VALUES ('d0902bef46fd49afbe14c754bd35fb7e', 'scripted', 'lotus', '2027-01-02', 'channel:teams', 'chi-teams', 'Chi-Teams', 'completed', 'PASS', 'answered', NULL, 0.101, 645, 43, 0.0038699999999999997);
INSERT INTO public.deskhand_usage VALUES ('3b2da845e33444f2afa0e14ea3645b66', '', 'lotus', '2027-01-02', 'channel:slack', 'chi-slack', 'Chi-Slack', 'completed', 'PASS', 'answered', NULL, 0.098, 645, 43, 0.0038699999999999997);
INSERT INTO public.deskhand_usage VALUES ('3b2da845e33444f2afa0e14ea3645b66', 'scripted', 'lotus', '2027-01-02', 'channel:slack', 'chi-slack', 'Chi-Slack', 'completed', 'PASS', 'answered', NULL, 0.098, 645, 43, 0.0038699999999999997);
INSERT INTO public.deskhand_vectors VALUES (1, 'openai-compatible:scripted', 5, '{0.09950371,0,0,0,0.99503714}');
INSERT INTO public.deskhand_vectors VALUES (2, 'openai-compatible:scripted', 5, '{0.09950371,0,0.99503714,0,0}');
INSERT INTO public.deskhand_vectors VALUES (3, 'openai-compatible:scripted', 5, '{1,0,0,0,0}');
INSERT INTO public.deskhand_vectors VALUES (4, 'openai-compatible:scripted', 5, '{1,0,0,0,0}');
INSERT INTO public.deskhand_vectors VALUES (5, 'openai-compatible:scripted', 5, '{1,0,0,0,0}');
INSERT INTO public.deskhand_vectors VALUES (6, 'openai-compatible:scripted', 5, '{1,0,0,0,0}');
INSERT INTO public.deskhand_version VALUES ('0009');
INSERT INTO public.deskhand_workers VALUES ('425c84296526498e8bf848eea8ebff59', true, 1798890171.637424, 'lotus');
SELECT pg_catalog.setval('public.deskhand_passages_id_seq', 6, true);
ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_pkey PRIMARY KEY (version_id);
ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_version_name_key UNIQUE (version_name);
ALTER TABLE ONLY dbos.dbos_migrations
    ADD CONSTRAINT dbos_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY dbos.durable_object_state
    ADD CONSTRAINT durable_object_state_pkey PRIMARY KEY (application_name, object_name, object_id, key);
ALTER TABLE ONLY dbos.event_dispatch_kv
    ADD CONSTRAINT event_dispatch_kv_pkey PRIMARY KEY (service_name, workflow_fn_name, key);
ALTER TABLE ONLY dbos.external_objects
    ADD CONSTRAINT external_objects_pkey PRIMARY KEY (store_id, object_key);
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (message_uuid);
ALTER TABLE ONLY dbos.operation_outputs
    ADD CONSTRAINT operation_outputs_pkey PRIMARY KEY (workflow_uuid, function_id);
ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_name_key UNIQUE (name);
ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (queue_id);
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (workflow_uuid, key, "offset");
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_pkey PRIMARY KEY (workflow_uuid, function_id, key);
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_pkey PRIMARY KEY (workflow_uuid, key);
ALTER TABLE ONLY dbos.workflow_input
    ADD CONSTRAINT workflow_input_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY dbos.workflow_output
    ADD CONSTRAINT workflow_output_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_pkey PRIMARY KEY (schedule_id);
ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_schedule_name_key UNIQUE (schedule_name);
ALTER TABLE ONLY dbos.workflow_status
    ADD CONSTRAINT workflow_status_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY public.deskhand_allowances
    ADD CONSTRAINT deskhand_allowances_pkey PRIMARY KEY (team, day, who);
ALTER TABLE ONLY public.deskhand_answers
    ADD CONSTRAINT deskhand_answers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_approvals
    ADD CONSTRAINT deskhand_approvals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_attachments
    ADD CONSTRAINT deskhand_attachments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_deliveries
    ADD CONSTRAINT deskhand_deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_documents
    ADD CONSTRAINT deskhand_documents_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_documents
    ADD CONSTRAINT deskhand_documents_place UNIQUE (team, collection, folder, name);
ALTER TABLE ONLY public.deskhand_events
    ADD CONSTRAINT deskhand_events_pkey PRIMARY KEY (run_id, id);
ALTER TABLE ONLY public.deskhand_handovers
    ADD CONSTRAINT deskhand_handovers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_keys
    ADD CONSTRAINT deskhand_keys_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.deskhand_originals
    ADD CONSTRAINT deskhand_originals_pkey PRIMARY KEY (document_id, ticket, part);
ALTER TABLE ONLY public.deskhand_passages
    ADD CONSTRAINT deskhand_passages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_presence
    ADD CONSTRAINT deskhand_presence_pkey PRIMARY KEY (team, realm, user_id);
ALTER TABLE ONLY public.deskhand_rates
    ADD CONSTRAINT deskhand_rates_pkey PRIMARY KEY (caller);
ALTER TABLE ONLY public.deskhand_runs
    ADD CONSTRAINT deskhand_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_secrets
    ADD CONSTRAINT deskhand_secrets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.deskhand_segments
    ADD CONSTRAINT deskhand_segments_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.deskhand_source_notes
    ADD CONSTRAINT deskhand_source_notes_pkey PRIMARY KEY (source, key);
ALTER TABLE ONLY public.deskhand_sources
    ADD CONSTRAINT deskhand_sources_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.deskhand_uploads
    ADD CONSTRAINT deskhand_uploads_pkey PRIMARY KEY (document_id);
ALTER TABLE ONLY public.deskhand_usage
    ADD CONSTRAINT deskhand_usage_pkey PRIMARY KEY (run_id, model);
ALTER TABLE ONLY public.deskhand_vectors
    ADD CONSTRAINT deskhand_vectors_pkey PRIMARY KEY (passage_id);
ALTER TABLE ONLY public.deskhand_version
    ADD CONSTRAINT deskhand_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.deskhand_workers
    ADD CONSTRAINT deskhand_workers_pkey PRIMARY KEY (id);
CREATE INDEX idx_application_versions_owner_timestamp ON dbos.application_versions USING btree (application_name, version_timestamp DESC);
CREATE INDEX idx_application_versions_timestamp ON dbos.application_versions USING btree (version_timestamp DESC);
CREATE INDEX idx_external_objects_store_created_at ON dbos.external_objects USING btree (store_id, created_at);
CREATE INDEX idx_operation_outputs_completed_at_function_name_v2 ON dbos.operation_outputs USING btree (completed_at_epoch_ms, function_name) INCLUDE (application_name);
CREATE INDEX idx_operation_outputs_retention ON dbos.operation_outputs USING btree (retention_timestamp);
CREATE INDEX idx_workflow_input_retention ON dbos.workflow_input USING btree (retention_timestamp);
CREATE INDEX idx_workflow_output_retention ON dbos.workflow_output USING btree (retention_timestamp);
CREATE INDEX idx_workflow_status_archive_pending ON dbos.workflow_status USING btree (application_name, completed_at, workflow_uuid) WHERE (archive_pending IS TRUE);
CREATE INDEX idx_workflow_status_attributes ON dbos.workflow_status USING gin (attributes) WHERE (attributes IS NOT NULL);
CREATE INDEX idx_workflow_status_completed_at ON dbos.workflow_status USING btree (completed_at) WHERE (completed_at IS NOT NULL);
CREATE INDEX idx_workflow_status_deadline_v2 ON dbos.workflow_status USING btree (workflow_deadline_epoch_ms) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text, 'DELAYED'::text, 'SUSPENDED'::text])) AND (workflow_deadline_epoch_ms IS NOT NULL));
CREATE INDEX idx_workflow_status_delayed ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'DELAYED'::text);
CREATE INDEX idx_workflow_status_failed ON dbos.workflow_status USING btree (status, created_at) WHERE (status = ANY (ARRAY['ERROR'::text, 'CANCELLED'::text, 'MAX_RECOVERY_ATTEMPTS_EXCEEDED'::text]));
CREATE INDEX idx_workflow_status_forked_from ON dbos.workflow_status USING btree (forked_from) WHERE (forked_from IS NOT NULL);
CREATE INDEX idx_workflow_status_in_flight_v2 ON dbos.workflow_status USING btree (queue_name, status, priority, created_at) INCLUDE (application_name) WHERE (status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text]));
CREATE INDEX idx_workflow_status_object ON dbos.workflow_status USING btree (object_name, created_at) INCLUDE (application_name) WHERE (object_name IS NOT NULL);
CREATE INDEX idx_workflow_status_object_id ON dbos.workflow_status USING btree (object_id, created_at) INCLUDE (application_name) WHERE (object_id IS NOT NULL);
CREATE INDEX idx_workflow_status_parent_workflow_id ON dbos.workflow_status USING btree (parent_workflow_id) WHERE (parent_workflow_id IS NOT NULL);
CREATE INDEX idx_workflow_status_partition_dequeue_v3 ON dbos.workflow_status USING btree (queue_name, status, queue_partition_key, priority, created_at, workflow_uuid) INCLUDE (application_name) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text])) AND (queue_partition_key IS NOT NULL));
CREATE INDEX idx_workflow_status_pending ON dbos.workflow_status USING btree (created_at) WHERE (status = 'PENDING'::text);
CREATE INDEX idx_workflow_status_rate_limited ON dbos.workflow_status USING btree (queue_name, started_at_epoch_ms) WHERE (rate_limited = true);
CREATE INDEX idx_workflow_status_schedule_name ON dbos.workflow_status USING btree (schedule_name) WHERE (schedule_name IS NOT NULL);
CREATE INDEX idx_workflow_status_started_at ON dbos.workflow_status USING btree (started_at_epoch_ms) WHERE (started_at_epoch_ms IS NOT NULL);
CREATE INDEX idx_workflow_status_suspended ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'SUSPENDED'::text);
CREATE INDEX idx_workflow_topic ON dbos.notifications USING btree (destination_uuid, topic);
CREATE UNIQUE INDEX uq_application_versions_owner_version ON dbos.application_versions USING btree (application_name, version_name) WHERE (application_name IS NOT NULL);
CREATE UNIQUE INDEX uq_application_versions_unclaimed_version ON dbos.application_versions USING btree (version_name) WHERE (application_name IS NULL);
CREATE UNIQUE INDEX uq_workflow_status_dedup_id ON dbos.workflow_status USING btree (queue_name, deduplication_id) WHERE (deduplication_id IS NOT NULL);
CREATE INDEX workflow_status_created_at_index ON dbos.workflow_status USING btree (created_at);
CREATE INDEX deskhand_approvals_announce ON public.deskhand_approvals USING btree (announce_at);
CREATE INDEX deskhand_approvals_run ON public.deskhand_approvals USING btree (run_id);
CREATE INDEX deskhand_approvals_status ON public.deskhand_approvals USING btree (status, expires_at);
CREATE INDEX deskhand_attachments_thread ON public.deskhand_attachments USING btree (realm, user_id, thread_id);
CREATE INDEX deskhand_deliveries_due ON public.deskhand_deliveries USING btree (changes);
CREATE INDEX deskhand_deliveries_held ON public.deskhand_deliveries USING btree (held_until);
CREATE INDEX deskhand_deliveries_run ON public.deskhand_deliveries USING btree (run_id);
CREATE INDEX deskhand_handovers_thread ON public.deskhand_handovers USING btree (team, realm, user_id, thread_id);
CREATE INDEX deskhand_hnsw_6f2fce27018cec08 ON public.deskhand_vectors USING hnsw (((vector)::public.halfvec(5)) public.halfvec_ip_ops) WHERE ((model = 'openai-compatible:scripted'::text) AND (dimensions = 5));
CREATE INDEX deskhand_runs_age ON public.deskhand_runs USING btree (created_at);
CREATE UNIQUE INDEX deskhand_runs_idempotency ON public.deskhand_runs USING btree (team, realm, user_id, idempotency_key);
CREATE INDEX deskhand_runs_status ON public.deskhand_runs USING btree (status, worker);
CREATE INDEX deskhand_runs_thread ON public.deskhand_runs USING btree (realm, user_id, thread_id, created_at);
CREATE INDEX deskhand_runs_unfinished ON public.deskhand_runs USING btree (status, realm, user_id, thread_id);
CREATE INDEX deskhand_usage_day ON public.deskhand_usage USING btree (team, day, model, realm, user_id);
CREATE INDEX ix_deskhand_answers_team ON public.deskhand_answers USING btree (team);
CREATE INDEX ix_deskhand_passages_document_id ON public.deskhand_passages USING btree (document_id);
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_destination_uuid_fkey FOREIGN KEY (destination_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_attachments
    ADD CONSTRAINT deskhand_attachments_id_fkey FOREIGN KEY (id) REFERENCES public.deskhand_documents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_deliveries
    ADD CONSTRAINT deskhand_deliveries_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.deskhand_runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_events
    ADD CONSTRAINT deskhand_events_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.deskhand_runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_handovers
    ADD CONSTRAINT deskhand_handovers_id_fkey FOREIGN KEY (id) REFERENCES public.deskhand_runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_originals
    ADD CONSTRAINT deskhand_originals_document_id_fkey FOREIGN KEY (document_id) REFERENCES public.deskhand_documents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_passages
    ADD CONSTRAINT deskhand_passages_document_id_fkey FOREIGN KEY (document_id) REFERENCES public.deskhand_documents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_source_notes
    ADD CONSTRAINT deskhand_source_notes_source_fkey FOREIGN KEY (source) REFERENCES public.deskhand_sources(key) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_uploads
    ADD CONSTRAINT deskhand_uploads_document_id_fkey FOREIGN KEY (document_id) REFERENCES public.deskhand_documents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_vectors
    ADD CONSTRAINT deskhand_vectors_passage_id_fkey FOREIGN KEY (passage_id) REFERENCES public.deskhand_passages(id) ON DELETE CASCADE;
